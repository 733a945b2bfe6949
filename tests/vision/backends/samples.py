"""Crops, and altered copies of a model."""

import shutil

import numpy as np
import onnx

from edgecount.model import load_model


def distinct_crops(model, count):
    references = model.reference_crops()
    crops = references[np.arange(count) % len(references)]
    return crops + np.random.default_rng(0).normal(0, 0.1, crops.shape).astype(np.float32)


def model_with(model, folder, name, content):
    """A copy of the model in which one file has other content."""
    shutil.copytree(model.folder, folder / "model")
    (folder / "model" / name).write_bytes(content)
    return load_model(folder / "model")


def graph_with_last_bias(path, change):
    """The graph's bytes, after `change` has been applied to the logits' bias."""
    network = onnx.load(path)
    name = [node for node in network.graph.node if node.op_type == "Gemm"][-1].input[2]
    (bias,) = (weights for weights in network.graph.initializer if weights.name == name)
    bias.CopyFrom(onnx.numpy_helper.from_array(change(onnx.numpy_helper.to_array(bias)), name))
    return network.SerializeToString()
