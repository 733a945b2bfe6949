"""Runs the network, on a GPU or on the CPU."""

import os

# Recent ONNX Runtime wheels upload usage events unless this is set before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
