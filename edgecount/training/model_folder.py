"""Writes a model folder, with the network as two ONNX graphs."""

import json
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from edgecount import model
from edgecount.domain.events import stages_up_to
from edgecount.domain.timelines import CrfWeights
from edgecount.model import INPUT_NAME, OUTPUT_NAME, Model
from edgecount.training.methods import Network
from edgecount.training.pictures import render_tiles
from edgecount.vision.crop import Pyramid, normalise

_OPSET = 17  # TensorRT 10.3 parses it.
_REFERENCE_CROPS = 16


class ModelParts(NamedTuple):
    """All of a model but its network's weights and its CRF."""

    name: str
    method: str
    top: int
    cascade_xml: str
    line_weights: Sequence[float]


def write_model(
    folder: Path,
    parts: ModelParts,
    network: Network,
    crf: CrfWeights,
    training: Mapping[str, object],
) -> Model:
    """`training` goes into the manifest, for people to read."""
    folder.mkdir(parents=True, exist_ok=True)
    _export(network, folder)
    (folder / model.CASCADE).write_text(parts.cascade_xml)
    np.save(folder / model.REFERENCE_CROPS, _reference_crops(network.input_px))
    stages = stages_up_to(parts.top)
    manifest = {
        "format": model.FORMAT,
        "name": parts.name,
        "method": parts.method,
        "stages": stages,
        "outputs": model.usual_outputs(stages) | network.sign_outputs,
        "input_px": network.input_px,
        "training": training,
        "line_weights": parts.line_weights,
        "crf": asdict(crf),
    }
    (folder / model.MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
    return model.load_model(folder)


def _export(network: Network, folder: Path) -> None:
    with warnings.catch_warnings():
        # The newer exporter needs another package, and records this machine's paths in the graph.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 1, network.input_px, network.input_px),),
            folder / model.NETWORK,
            input_names=[INPUT_NAME],
            output_names=[OUTPUT_NAME],
            dynamic_axes={INPUT_NAME: {0: "batch"}, OUTPUT_NAME: {0: "batch"}},
            opset_version=_OPSET,
            dynamo=False,
        )
    onnx.save(_half_precision(onnx.load(folder / model.NETWORK)), folder / model.NETWORK_FP16)


def _half_precision(network: onnx.ModelProto) -> onnx.ModelProto:
    """FP16 inside and FP32 at both ends: TensorRT 11 takes precision from the graph alone."""
    graph = network.graph
    constants = (node.attribute[0].t for node in graph.node if node.op_type == "Constant")
    for weights in (*graph.initializer, *constants):
        if weights.data_type == TensorProto.FLOAT:
            halved = numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(halved, weights.name))
    inner = {INPUT_NAME: f"{INPUT_NAME}_fp16", OUTPUT_NAME: f"{OUTPUT_NAME}_fp16"}
    for node in graph.node:
        node.input[:] = [inner.get(name, name) for name in node.input]
        node.output[:] = [inner.get(name, name) for name in node.output]
    graph.node.insert(
        0, helper.make_node("Cast", [INPUT_NAME], [inner[INPUT_NAME]], to=TensorProto.FLOAT16)
    )
    graph.node.append(
        helper.make_node("Cast", [inner[OUTPUT_NAME]], [OUTPUT_NAME], to=TensorProto.FLOAT)
    )
    onnx.checker.check_model(network, full_check=True)
    return network


def _reference_crops(input_px: int) -> np.typing.NDArray[np.float16]:
    """Rendered, so that a model that is handed on holds no patient's picture."""
    crops = [
        normalise(Pyramid(picture.image).cut(picture.circle, input_px))[None]
        for picture in render_tiles(_REFERENCE_CROPS * 2, seed=0)
        if picture.circle
    ]
    return np.array(crops[:_REFERENCE_CROPS], np.float16)
