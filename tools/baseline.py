"""The plain script that edgecount is timed against: it only reads and classifies.

python tools/baseline.py FOLDER [NETWORK.onnx]    (with no network, it only reads)
"""

import os
import sys
from pathlib import Path

import cv2
import numpy as np

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

folder, *network = sys.argv[1:]
session = onnxruntime.InferenceSession(network[0]) if network else None
for path in sorted(Path(folder).glob("*/*")):
    image = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    if session and image is not None:
        crop = cv2.resize(image, (151, 151)).astype(np.float32)[None, None] / 255
        print(path, session.run(None, {"crop": crop})[0].argmax() + 1)
