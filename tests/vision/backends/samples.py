"""Crops, and altered copies of a model."""

import json
import shutil

import numpy as np
import onnx

from edgecount.model import MANIFEST, NETWORK, load_model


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


def model_answering(model, folder, names):
    """A copy whose FP32 graph gives these outputs, in this order. "extra" repeats the circle."""
    places = model.outputs | {"extra": model.outputs["circle"]}
    columns = np.r_[tuple(places[name] for name in names)]
    network = onnx.load(model.folder / NETWORK)
    graph = network.graph
    graph.node[-1].output[0] = "usual"
    graph.initializer.append(onnx.numpy_helper.from_array(columns, "columns"))
    answers = graph.output[0]
    graph.node.append(onnx.helper.make_node("Gather", ["usual", "columns"], [answers.name], axis=1))
    answers.type.tensor_type.shape.dim[1].dim_value = len(columns)
    copy = model_with(model, folder, NETWORK, network.SerializeToString()).folder
    widths = {name: places[name].stop - places[name].start for name in names}
    manifest = json.loads((copy / MANIFEST).read_text())
    manifest |= {"format": 2, "stages": model.stages, "outputs": widths}
    (copy / MANIFEST).write_text(json.dumps(manifest))
    return load_model(copy)
