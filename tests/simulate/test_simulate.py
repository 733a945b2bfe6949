from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edgecount.domain.events import STAGES, beginning_of
from edgecount.domain.species import SPECIES
from edgecount.simulate.geometry import cleaved
from edgecount.simulate.growth import grow
from edgecount.simulate.outline import ANGLES, cell_outlines
from edgecount.simulate.recording import SimulatedRecording
from edgecount.simulate.schedule import Schedule, clinical_schedule, ordinary_schedule


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(1, 12))
def test_an_embryo_has_the_cells_asked_for_inside_its_zona(seed, cells):
    embryo = cleaved(np.random.default_rng(seed), cells)
    outlines = cell_outlines(embryo)
    x = embryo.cells.centres[:, :1] + outlines * np.cos(ANGLES)
    y = embryo.cells.centres[:, 1:2] + outlines * np.sin(ANGLES)
    assert len(outlines) == cells
    assert outlines.min() > 0
    assert np.median(np.hypot(x, y)) < 1 and np.hypot(x, y).max() < 1.2


def test_the_picture_changes_most_at_the_frame_called_true():
    recordings = [SimulatedRecording(seed, 15, (2.1,), hours=4) for seed in range(6)]
    middles = np.array([list(each.frames()) for each in recordings], float)[..., 80:140, 80:140]
    changes = np.abs(np.diff(middles, axis=1)).mean((0, 2, 3))
    assert changes.argmax() + 2 == recordings[0].first_frame_with(2) == 10


def test_a_seed_always_gives_the_same_recording():
    first, again, other = (
        np.array(list(islice(SimulatedRecording.typical(seed, 15, 1).frames(), 2)))
        for seed in (1, 1, 3)
    )
    assert (first == again).all() and (first != other).any()


def counts_by_hour(schedule, hours):
    return [len(each.cells) for each in islice(grow(schedule, 1, np.random.default_rng(0)), hours)]


def test_counts_skip_fuse_and_recover_on_schedule():
    schedule = Schedule((1.5, 3.2, 3.4, 8), fusion=6)
    assert counts_by_hour(schedule, 9) == [1, 1, 2, 2, 4, 4, 3, 3, 5]


@pytest.mark.parametrize("species", SPECIES)
def test_every_stage_is_drawn_from_the_hour_that_the_schedule_gives(species):
    schedule = ordinary_schedule(np.random.default_rng(1), species)
    hours = schedule.events()
    drawn = list(
        islice(grow(schedule, 1, np.random.default_rng(0), species), int(hours["tHB"]) + 3)
    )
    for stage in range(2, len(STAGES) + 1):
        first = next(hour for hour, each in enumerate(drawn) if each.stage >= stage)
        assert first == np.ceil(hours[beginning_of(stage)])
    showing = [hour for hour, each in enumerate(drawn) if each.pronuclei]
    assert (showing[0], showing[-1] + 1) == (np.ceil(hours["tPNa"]), np.ceil(hours["tPNf"]))
    assert len(drawn[-1].cells) == 16


def test_a_cavity_collapses_and_refills_and_an_arrested_embryo_decays():
    schedule = Schedule((0,) * 15, later=(1, 2, 3), decay=100)
    drawn = list(islice(grow(schedule, 1, np.random.default_rng(0)), 130))
    worst = int(np.argmax([each.slack for each in drawn[:90]]))
    assert drawn[worst].slack > 0.3 > min(each.slack for each in drawn[worst : worst + 9])
    assert (drawn[99].decay, drawn[-1].decay, STAGES[drawn[-1].stage - 1]) == (0, 1, "B")


def test_a_clinics_embryos_include_every_abnormality():
    schedules = [clinical_schedule(np.random.default_rng(seed)) for seed in range(300)]
    times = [each.divisions for each in schedules]
    assert all(list(each) == sorted(each) for each in times)
    assert 0.03 < np.mean([len(each) < 4 for each in times]) < 0.15
    assert 0.04 < np.mean([each[1] - each[0] <= 5 for each in times if len(each) > 1]) < 0.2
    assert 0.1 < np.mean([each[1] == each[2] for each in times if len(each) > 2]) < 0.3
    assert len({len(each.events()) for each in schedules}) > 10  # They stop at any stage.
    assert any(each.fusion for each in schedules)
