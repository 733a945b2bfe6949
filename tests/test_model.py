import json
import shutil

import pytest
from models import CIRCLE, NO_EMBRYO, rearranged

import edgecount
from edgecount.domain.events import STAGES
from edgecount.errors import ModelError
from edgecount.model import load_model


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(load_model().folder, tmp_path / "model")


def rewrite(folder, **values):
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps(manifest | values))


def test_the_shipped_model_times_every_event_from_pronuclei_to_hatching():
    assert " ".join(load_model().events) == ("tPNa tPNf t2 t3 t4 t5 t6 t7 t8 t9 tM tSB tB tEB tHB")


def test_format_1_is_five_stages_and_the_usual_outputs(released_model, dish):
    model = load_model(released_model)
    assert model.stages == ("1", "2", "3", "4", "5+")
    assert model.outputs == {"stage": slice(0, 5), "no-embryo": slice(5, 6), "circle": slice(6, 9)}
    (found,) = edgecount.count(dish / "well2/frame40.jpg", model=released_model)
    assert (found.cells, found.stage, found.fragmentation) == ("5+", "5+", None)


def test_outputs_are_found_by_name_in_any_order_and_among_others(tmp_path, dish):
    columns = [22, 19, 20, 21, *CIRCLE, 0, 0, NO_EMBRYO, 18, *range(14)]
    outputs = {
        "hatching": 1,
        "fragmentation": 3,
        "circle": 3,
        "other": 2,
        "no-embryo": 1,
        "pronuclei": 1,
    }
    folder = rearranged(tmp_path, columns, outputs=outputs | {"stage": 14})
    files = sorted(dish.glob("well2/*"))[::5]
    assert edgecount.count(files, model=folder) == edgecount.count(files)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"outputs": {"stage": 14, "circle": 3}}, "no-embryo"),
        ({"outputs": {"stage": 4, "no-embryo": 1, "circle": 3}}, "'stage': 14"),
        ({"outputs": {"stage": 14, "no-embryo": 1, "circle": 3, "pronuclei": 2}}, "widths"),
        ({"stages": ["1", "2", "M"]}, "first few"),
        ({"stages": [*STAGES[:4], "X"], "outputs": {}}, "'X'"),
        ({"format": 3}, "Upgrade edgecount"),
    ],
)
def test_a_manifest_that_cannot_be_followed_is_refused(folder, values, cause):
    rewrite(folder, **values)
    with pytest.raises(ModelError, match=cause):
        load_model(folder)
