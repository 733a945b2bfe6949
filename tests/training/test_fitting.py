from dataclasses import replace
from itertools import count, repeat
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from lab import changed, pixels

from edgecount.analysis.frames.counted import counted_frames
from edgecount.analysis.timeline.weighing import weigh
from edgecount.camera.formats.still import load
from edgecount.domain.events import beginning_of
from edgecount.domain.pictures import Circle, Content, Detection, Status
from edgecount.evaluation.labelled import LabelledEmbryo, LabelledFrame
from edgecount.labels.counts import Span
from edgecount.labels.truth import spans
from edgecount.model import load_model

pytest.importorskip("torch", reason="needs the `train` extra")

from edgecount.training import batches, fit_network, fit_timeline
from edgecount.training.circles import CircleFinder
from edgecount.training.fit_timeline import with_stage_lengths
from edgecount.training.tiles import Tile
from edgecount.training.tuning import Tuner

SHIPPED = load_model()


def embryo(contents, reached, paths=None):
    numbers = list(range(1, len(contents) + 1))
    frames = list(
        map(LabelledFrame, numbers, paths or repeat(Path()), contents, repeat(0), repeat(0))
    )
    events = {beginning_of(cells): frame for cells, frame in reached.items()}
    return LabelledEmbryo(
        "a", "", frames, spans(reached, numbers, np.inf), set(), None, True, true_events=events
    )


def answers(counts, sure):
    scores = np.log(np.where(np.eye(5)[np.array(counts) - 1], sure, (1 - sure) / 4))
    still = Detection(Circle(9, 9, 5), None, bytes(range(192)) * 3)
    return [Content(Status.COUNTED, detections=(still._replace(scores=each),)) for each in scores]


@pytest.mark.parametrize(
    ("sure", "embryos", "after"), [(0.999, 40, 0.8), (0.5, 40, 0.8), (0.5, 3, 0.5)]
)
def test_calibration_matches_confidence_to_accuracy_but_few_embryos_never_raise_it(
    sure, embryos, after
):
    tuner = Tuner(5, seed=0)
    for _ in range(embryos):
        tuner.add(replace(embryo(answers([1, 1, 1, 1, 2], sure), {2: np.inf}), is_recording=False))
    tempered = np.exp(answers([1], sure)[0].central.scores / tuner.temperature())
    assert tempered[0] / tempered.sum() == pytest.approx(after, abs=0.03)


def test_the_crf_learns_a_labs_habit_in_step_with_the_evidence():
    # This lab marks t2 a frame before the network sees it, and does not look for later ones.
    contents = answers([1] * 10 + [2] * 10, 0.9)
    counted = counted_frames([each.central for each in contents], range(1, 21), {})
    prior = with_stage_lengths(SHIPPED.crf, np.empty((0, 4)))

    def belief(embryos):
        tuner = Tuner(5, seed=0)
        for _ in range(embryos):
            tuner.add(embryo(contents, {2: 10}))
        return weigh(counted, tuner.crf(prior, lambda: False)).probabilities()[0, 9]

    assert belief(0) < belief(1) < belief(8)


def test_stage_lengths_follow_a_labs_timings_and_extend_to_new_classes():
    hours = np.array([[0, 20, 20.5, 30, np.nan, np.nan, np.nan]] * 50)
    lengths = np.array(fit_timeline.fit_stage_lengths(hours * 3600, SHIPPED.crf))
    assert lengths.shape == (6, 7) and np.isfinite(lengths).all()
    assert lengths[0, -1] > lengths[0, -2] and np.diff(SHIPPED.crf.stage_lengths[0][-2:]) < 0


def test_a_rare_class_is_drawn_as_often_as_a_common_one(slow):
    tiles = [Tile(slow[0], None, Span(cells, cells), "a") for cells in [2] * 200 + [3] * 2]
    drawn = batches.weighted_sampler(tiles, 5).draw(200, np.random.default_rng(0))
    assert 80 < sum(each.stages.least == 3 for each in drawn) < 120


def test_embryos_that_the_network_denies_are_still_placed_but_not_an_emptied_well(lab, slow):
    blank = np.random.default_rng(0).normal(pixels(slow[0]).mean(), 1, (220, 220)).astype(np.uint8)
    pictures = [*slow[:12], *changed(slow[:2], lambda _: blank)]
    paths = [lab.save(f"{at}.jpg", each) for at, each in enumerate(pictures)]
    denied = [Content(Status.NO_EMBRYO, digest=load(str(path)).digest) for path in paths]
    placed = CircleFinder(SHIPPED).find(embryo(denied, {}, paths), range(14))
    circles = {index: circle for index, _, circle in placed}
    lab.watch()
    for index, true in enumerate(lab.frames()[:12]):
        assert np.allclose(circles[index], [true[key] for key in "xyr"], atol=0.25 * true["r"])
    assert list(circles) == list(range(14))
    assert circles[12] is circles[13] is None


def test_a_stretch_ends_on_time_and_its_schedule_goes_on_from_where_it_stopped(monkeypatch):
    class Trainer:
        def train_on(self, batch, step, done):
            return done

    monkeypatch.setattr(fit_network, "_batches", lambda *_: repeat([np.zeros(4)]))
    monkeypatch.setattr(fit_network, "time", SimpleNamespace(monotonic=count().__next__))
    effort = fit_network.Effort(done=0.5, images=100)
    schedule = list(fit_network.fit(Trainer(), None, effort, images=np.inf, seconds=5))
    assert schedule == pytest.approx([0.5, 0.6, 0.7, 0.8])
    assert (effort.done, effort.images, effort.seconds) == (1, 116, 4)
