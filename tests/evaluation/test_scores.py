from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics as reference

from edgecount.domain.events import beginning_of
from edgecount.domain.pictures import Content, Status
from edgecount.evaluation.cautions import clock_shift
from edgecount.evaluation.labelled import LabelledEmbryo, LabelledFrame
from edgecount.evaluation.outcome import outcome_of
from edgecount.evaluation.scores import gain_interval, score
from edgecount.labels.truth import spans


def outcome(name, reached, raw, smoothed, top=3, patient="", last=np.inf):
    """A frame an hour. In `raw`, 0 is a frame with no count and ! is a broken file."""
    numbers = list(range(1, len(raw) + 1))
    frames = []
    for frame, alone, cells in zip(numbers, raw, map(int, smoothed), strict=True):
        status = {"0": Status.NO_EMBRYO, "!": Status.UNREADABLE}.get(alone, Status.COUNTED)
        frames.append(
            LabelledFrame(frame, Path(), Content(status), int(alone.strip("!") or 0), cells)
        )
    firsts = {n: next((s.number for s in frames if s.stage >= n), None) for n in range(2, top + 1)}
    embryo = LabelledEmbryo(
        *(name, patient, frames, spans(reached, numbers, last), set(), lambda _: None, True),
        hours={frame: frame - 1.0 for frame in numbers},
        true_events={beginning_of(cells): frame for cells, frame in reached.items()},
        found_events={beginning_of(cells): frame for cells, frame in firsts.items() if frame},
        labelled_in_hours=True,
    )
    return outcome_of(embryo, top)


def test_a_case_worked_by_hand():
    scores = score(
        [
            # The truth is    112233    and    11122!
            outcome("a", {2: 3, 3: 5}, "121232", "112223"),
            outcome("b", {2: 4, 3: np.inf}, "01223!", "012230"),
        ],
        top=3,
    )
    assert scores["confusion"] == [[3, 1, 0, 1], [0, 3, 1, 0], [0, 1, 1, 0]]
    assert (scores["accuracy"], scores["accuracy_before_crf"]) == (7 / 11, 5 / 11)
    assert scores["frames_not_scored"] == {"no_label": 0, "broken_or_black": 1}
    assert scores["per_class"]["2"] == approx(
        {"precision": 3 / 5, "recall": 3 / 4, "f1": 2 / 3, "frames": 4}
    )
    assert scores["micro"] == approx({"precision": 7 / 10, "recall": 7 / 11, "f1": 2 / 3})
    assert scores["macro"] == approx({"precision": 0.7, "recall": 1.85 / 3, "f1": 23 / 36})
    # Drawing two of the two embryos gives one of them twice, or both.
    assert scores["accuracy_interval"] == approx((2 / 5, 5 / 6))

    t2, t3 = scores["divisions"].values()
    # t2 is 0 and 1 h early, against a spread of 0.91 h. t3 is 1 h late, against 1.81 h.
    assert (t2["mean_error_hours"], t2["bias_hours"], t2["within_spread"]) == (0.5, -0.5, 0.5)
    assert (t3["labelled"], t3["invented"], t3["bias_hours"], t3["within_spread"]) == (1, 1, 1, 1)
    assert scores["all_divisions"]["outside_spread_unflagged"] == 1

    # By the other's times, a is 111222 and b is 11223.
    assert scores["clock_baseline"]["accuracy"] == 6 / 11
    assert scores["clock_baseline"]["all_divisions"]["within_spread"] == 0


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_scikit_learn(seed):
    rng, outcomes = np.random.default_rng(seed), []
    for name in "abc":
        reached = dict(enumerate(np.sort(rng.integers(2, 40 + 20 * seed, 4)).tolist(), 2))
        answers = "".join(map(str, rng.integers(seed % 2, 6 - seed // 2, 40)))
        outcomes.append(outcome(name, reached, answers, answers, top=5))
    true, found = (
        np.hstack([vars(each)[key] for each in outcomes]) for key in ("true", "smoothed")
    )
    scores, classes = score(outcomes, 5), [1, 2, 3, 4, 5]

    def rates(**options):
        return reference.precision_recall_fscore_support(true, found, zero_division=0, **options)

    assert scores["accuracy"] == approx(reference.accuracy_score(true, found))
    matrix = reference.confusion_matrix(true, found, labels=[*classes, 0])
    assert scores["confusion"] == matrix[:-1].tolist()
    per_class = [list(each.values()) for each in scores["per_class"].values()]
    assert np.allclose(per_class, np.transpose(rates(labels=classes)))
    for average in ("micro", "macro"):
        expected = rates(labels=sorted({*true, *found} - {0}), average=average)[:3]
        assert tuple(scores[average].values()) == approx(expected)
    assert scores["mean_class_accuracy"] == approx(rates(labels=[*{*true}], average="macro")[1])


def test_a_missed_division_counts_against_the_model_and_one_after_the_labels_does_not():
    missed = outcome("a", {2: 3, 3: np.inf}, "111111", "111111")
    beyond = outcome("b", {2: 3, 3: np.inf}, "112233", "112233", last=4)
    scores = score([missed, beyond], 3)["all_divisions"]
    assert (scores["missed"], scores["invented"], scores["within_spread"]) == (1, 0, 0.5)


def test_a_patients_embryos_are_one_sample():
    siblings = [outcome(name, {2: 3}, "1122", "1112", 2, patient="P") for name in "ab"]
    scores = score(siblings, 2)
    assert scores["accuracy_interval"] is None and scores["clock_baseline"] is None


def test_two_models_are_compared_embryo_by_embryo():
    old = [outcome("a", {2: 3}, "1111", "1111", 2), outcome("b", {2: 2}, "1111", "1111", 2)]
    new = [outcome("a", {2: 3}, "1112", "1112", 2), outcome("b", {2: 2}, "1112", "1112", 2)]
    assert gain_interval(old, new) == approx((0.25, 0.25))


def test_labels_with_another_time_zero_are_suspected():
    late = [outcome(name, {2: 4, 3: 6}, "122333", "122333") for name in "ab"]
    assert "about 2.0 h after" in next(clock_shift(late))
    assert not list(clock_shift([outcome(name, {2: 2, 3: 4}, "122333", "122333") for name in "ab"]))
