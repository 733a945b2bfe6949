"""Other models, made by rearranging the shipped one's answers."""

import json
import shutil

import onnx

from edgecount.model import load_model

NO_EMBRYO, CIRCLE = 14, [15, 16, 17]  # their columns


def rearranged(folder, columns, **manifest):
    """Its `stage_lengths` are cut or repeated to fit its stages."""
    shutil.copytree(load_model().folder, folder, dirs_exist_ok=True)
    network = onnx.load(folder / "network.onnx")
    graph, kind = network.graph, onnx.TensorProto.INT64
    next(node for node in graph.node if "answers" in node.output).output[0] = "all"
    graph.initializer.append(onnx.helper.make_tensor("columns", kind, [len(columns)], columns))
    graph.node.append(onnx.helper.make_node("Gather", ["all", "columns"], ["answers"], axis=1))
    graph.output[0].type.tensor_type.shape.dim[1].dim_value = len(columns)
    onnx.save(network, folder / "network.onnx")
    manifest = json.loads((folder / "manifest.json").read_text()) | manifest
    crf, events = manifest["crf"], len(manifest["stages"]) - 1
    crf |= {
        "frames": crf["frames"][:events],
        "stage_lengths": (crf["stage_lengths"] * 2)[: events - 1],
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return folder


def with_stages(folder, stages, columns, **manifest):
    outputs = {"stage": len(stages), "no-embryo": 1, "circle": 3}
    columns = [*columns, NO_EMBRYO, *CIRCLE]
    return rearranged(folder, columns, stages=stages, outputs=outputs, **manifest)
