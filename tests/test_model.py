import json
import shutil

import onnx
import pytest

import edgecount
from edgecount.errors import ModelError
from edgecount.model import load_model

STAGES = ["1", "2", "3", "4", "5+"]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(load_model().folder, tmp_path / "model")


def rewrite(folder, **values):
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest |= {"format": 2, "stages": manifest.pop("classes")} | values
    (folder / "manifest.json").write_text(json.dumps(manifest))


def test_format_1_is_five_stages_and_the_usual_outputs():
    model = load_model()
    assert json.loads((model.folder / "manifest.json").read_text())["format"] == 1
    assert list(model.stages) == STAGES
    assert model.outputs == {"stage": slice(0, 5), "no-embryo": slice(5, 6), "circle": slice(6, 9)}


def test_outputs_are_found_by_name_in_any_order_and_among_others(folder, dish):
    network, order = onnx.load(folder / "network.onnx"), [6, 7, 8, 0, 0, 5, 0, 1, 2, 3, 4]
    graph = network.graph
    next(node for node in graph.node if "answers" in node.output).output[0] = "all"
    graph.initializer.append(onnx.helper.make_tensor("order", onnx.TensorProto.INT64, [11], order))
    graph.node.append(onnx.helper.make_node("Gather", ["all", "order"], ["answers"], axis=1))
    graph.output[0].type.tensor_type.shape.dim[1].dim_value = len(order)
    onnx.save(network, folder / "network.onnx")
    rewrite(folder, outputs={"circle": 3, "other": 2, "no-embryo": 1, "stage": 5})
    files = sorted(dish.glob("well2/*"))[::5]
    assert edgecount.count(files, model=folder) == edgecount.count(files)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"outputs": {"stage": 5, "circle": 3}}, "no-embryo"),
        ({"outputs": {"stage": 4, "no-embryo": 1, "circle": 3}}, "'stage': 5"),
        ({"stages": [*STAGES[:4], "X"], "outputs": {}}, "'X'"),
        ({"format": 3}, "Upgrade edgecount"),
    ],
)
def test_a_manifest_that_cannot_be_followed_is_refused(folder, values, cause):
    rewrite(folder, **values)
    with pytest.raises(ModelError, match=cause):
        load_model(folder)
