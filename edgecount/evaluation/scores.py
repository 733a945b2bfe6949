"""Every figure of an evaluation, in the shape of its JSON."""

from collections.abc import Callable, Sequence
from statistics import mean, median
from typing import Any

import numpy as np

from edgecount.domain.events import ORDER, stages_up_to
from edgecount.evaluation import metrics
from edgecount.evaluation.clock_baseline import guess_by_clock
from edgecount.evaluation.metrics import Confusion
from edgecount.evaluation.outcome import Counts, Outcome, Timing

Scores = dict[str, Any]
_Judged = list[tuple[Outcome, Timing]]


def score(outcomes: Sequence[Outcome], top: int) -> Scores:
    after = _count_scores(outcomes, [each.smoothed for each in outcomes], top)
    before = _count_scores(outcomes, [each.raw for each in outcomes], top)
    judged = [(outcome, timing) for outcome in outcomes for timing in outcome.timings]
    return {
        "embryos": len(outcomes),
        "frames": sum(len(each.true) for each in outcomes),
        "has_recordings": outcomes[0].is_recording,
        "classes": stages_up_to(top),
        **after,
        "accuracy_before_crf": before["accuracy"],
        "before_crf": before,
        "divisions": {event: _division_scores(own) for event, own in _by_event(judged).items()},
        "all_divisions": _division_scores(judged) if judged else None,
        "clock_baseline": _clock_scores(outcomes, top),
        "frames_not_scored": _totals([each.unscored for each in outcomes]),
        "empty_wells": _totals([each.empty_wells for each in outcomes]),
        "by_embryo": list(map(_embryo_scores, outcomes)),
    }


def gain_interval(old: Sequence[Outcome], new: Sequence[Outcome]) -> metrics.Interval | None:
    """Of the difference in accuracy between two models, on the same embryos in the same order."""
    frames = [[len(each.true) for each in side] for side in (old, new)]
    right = [[(each.smoothed == each.true).sum() for each in side] for side in (old, new)]
    tallies = np.array([right, frames])

    def gain(drawn: Any) -> float | None:
        right, frames = tallies @ drawn
        return float(np.diff(right / frames)[0]) if frames.all() else None

    return metrics.interval([each.group for each in new], gain)


def _by_event(judged: _Judged) -> dict[str, _Judged]:
    """In the order in which they happen."""
    return {event: own for event in ORDER if (own := [x for x in judged if x[1].event == event])}


def _totals(tallies: list[dict[str, int]]) -> dict[str, int]:
    return {key: sum(each[key] for each in tallies) for key in tallies[0]}


def _count_scores(outcomes: Sequence[Outcome], found: list[Counts], top: int) -> Scores:
    matrices = np.array(
        [metrics.confusion(each.true, own, top) for each, own in zip(outcomes, found, strict=True)]
    )
    whole, groups = matrices.sum(0), [each.group for each in outcomes]
    flat = matrices.reshape(len(matrices), -1).astype(float)

    def interval(figure: Callable[[Confusion], float]) -> metrics.Interval | None:
        def redrawn(drawn: Any) -> float | None:
            matrix = (drawn @ flat).reshape(whole.shape)
            return figure(matrix) if matrix.any() else None

        return metrics.interval(groups, redrawn)

    rates = zip(stages_up_to(top), metrics.class_rates(whole), whole.sum(1).tolist(), strict=True)
    return {
        "accuracy": metrics.accuracy(whole),
        "accuracy_interval": interval(metrics.accuracy),
        "mean_class_accuracy": metrics.mean_class_accuracy(whole),
        "mean_class_accuracy_interval": interval(metrics.mean_class_accuracy),
        "per_class": {name: each._asdict() | {"frames": frames} for name, each, frames in rates},
        "micro": metrics.micro_rates(whole)._asdict(),
        "macro": metrics.macro_rates(whole)._asdict(),
        "macro_f1_interval": interval(lambda matrix: metrics.macro_rates(matrix).f1),
        "confusion": whole.tolist(),
        "not_counted": int(whole[:, -1].sum()),
    }


def _division_scores(judged: _Judged) -> Scores:
    labelled = [timing for _, timing in judged if timing.true_frame is not None]
    frames = [abs(error) for each in labelled if (error := each.error_frames) is not None]
    timed = [(o.group, each.error_hours) for o, each in judged if each.error_hours is not None]
    groups, hours = [group for group, _ in timed], np.array([error for _, error in timed])
    told = [(o, each) for o, each in judged if each.within_spread is not None]
    return {
        "labelled": len(labelled),
        "missed": len(labelled) - len(frames),
        "invented": len(judged) - len(labelled),
        "median_error_frames": median(frames) if frames else None,
        "median_error_hours": float(np.median(abs(hours))) if timed else None,
        "mean_error_hours": float(abs(hours).mean()) if timed else None,
        "mean_error_hours_interval": metrics.mean_interval(groups, abs(hours)),
        "bias_hours": float(hours.mean()) if timed else None,
        **_spread_scores(told),
        "outside_spread_unflagged": sum(not (x.within_spread or o.flagged) for o, x in told),
    }


def _spread_scores(judged: _Judged) -> Scores:
    """Each of these timings can be held against the spread."""
    within = [float(bool(timing.within_spread)) for _, timing in judged]
    groups = [outcome.group for outcome, _ in judged]
    return {
        "within_spread": mean(within) if within else None,
        "within_spread_interval": metrics.mean_interval(groups, np.array(within)),
    }


def _clock_scores(outcomes: Sequence[Outcome], top: int) -> Scores | None:
    if not (guesses := guess_by_clock(outcomes, top)):
        return None
    judged = [
        (outcome, timing._replace(found_hours=guess.hours.get(timing.event)))
        for outcome, guess in zip(outcomes, guesses, strict=True)
        for timing in outcome.timings
        if guess.hours and timing.within_spread is not None
    ]
    return _count_scores(outcomes, [each.counts for each in guesses], top) | {
        "divisions": {event: _spread_scores(own) for event, own in _by_event(judged).items()},
        "all_divisions": _spread_scores(judged),
    }


def _embryo_scores(outcome: Outcome) -> Scores:
    def share(found: Counts) -> float | None:
        return float((found == outcome.true).mean()) if len(found) else None

    return {
        "embryo": outcome.name,
        "frames": len(outcome.true),
        "accuracy": share(outcome.smoothed),
        "accuracy_before_crf": share(outcome.raw),
        "needs_review": outcome.flagged,
        "divisions": {
            each.event: {
                "true_frame": each.true_frame,
                "found_frame": each.found_frame,
                "error_hours": each.error_hours,
                "within_spread": each.within_spread,
            }
            for each in outcome.timings
        },
    }
