"""Labels are tied to the right embryo, and to the right frames."""

import math
from pathlib import Path

import pytest

from edgecount.labels.annotation import NEVER, Annotation, LabelledTime
from edgecount.labels.counts import MANY
from edgecount.labels.matching import Names
from edgecount.labels.truth import MisfitError, frames_reached, spans

NAMES = Names(["a/well1", "b/well1", "a/well02", "a/well3", "a/well3#2"], Path("/data/march"))
FRAMES = list(range(1, 21))
HOURS = {frame: 1.4 + (frame - 1) * 7 / 60 for frame in FRAMES}


@pytest.mark.parametrize(
    ("label", "embryo"),
    [
        ("A\\Well1", "a/well1"),
        ("march/b/well1", "b/well1"),
        ("well02.avi", "a/well02"),
        ("well2", "a/well02"),
        ("well3", "a/well3"),
        ("well3#2", "a/well3#2"),
        ("well1", None),
        ("c/well3", None),
        ("april/a/well3", None),
        ("ell3", None),
    ],
)
def test_a_label_finds_its_own_embryo_or_none(label, embryo):
    matched, problems = NAMES.match([label])
    assert (matched.get(label), label in problems) == (embryo, embryo is None)


def test_two_labels_never_share_an_embryo():
    matched, problems = NAMES.match(["well3", "a/well3"])
    assert not matched and problems["well3"] == "another label also fits a/well3"


@pytest.mark.parametrize(
    ("hours", "frame"), [(1.75, 4), (1.8, 4), (1.9, 5), (1.76, 5), (1.7501, 4), (1.752, 5)]
)
def test_a_rounded_time_is_its_frames_and_any_other_the_next_frames(hours, frame):
    annotation = Annotation("a", {2: LabelledTime(hours, True), 3: LabelledTime(50, True)})
    assert frames_reached(annotation, FRAMES, HOURS, "instrument") == {2: frame, 3: math.inf}


@pytest.mark.parametrize(
    ("hours", "clock"), [(5.35, {"first_frame_hours": 5}), (0.35, {"time_zero": "first frame"})]
)
def test_labels_may_have_a_zero_of_their_own(hours, clock):
    annotation = Annotation("a", {2: LabelledTime(hours, True)}, **clock)
    assert frames_reached(annotation, FRAMES, HOURS, "instrument") == {2: 4}


@pytest.mark.parametrize(
    ("annotation", "hours", "cause"),
    [
        (Annotation("a", {2: LabelledTime(2, True)}), {}, "give --interval"),
        (
            Annotation("a", {2: LabelledTime(2, True)}, time_zero="insemination"),
            HOURS,
            "from insemination",
        ),
        (Annotation("a", {2: LabelledTime(98, True), 3: NEVER}), HOURS, "check their unit"),
        (
            Annotation("a", {2: LabelledTime(9), 3: LabelledTime(1.75, True)}),
            HOURS,
            "t3 .frame 4. comes before",
        ),
    ],
)
def test_labels_that_do_not_fit_their_frames_say_why(annotation, hours, cause):
    with pytest.raises(MisfitError, match=cause):
        frames_reached(annotation, FRAMES, hours, "first frame")


def test_a_frame_gets_every_count_that_the_labels_allow():
    found = spans({2: 2, 4: 4, 5: 5}, [1, 2, 4, 5, 6], last=5)
    assert found.tolist() == [[1, 1], [2, 3], [4, 4], [5, MANY], [1, MANY]]
