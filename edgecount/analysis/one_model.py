"""Keeps one embryo's timeline to the scores of one model."""

from edgecount.analysis.frames.planes import Frame
from edgecount.analysis.identity.tracks import Track
from edgecount.domain.flags import Flag
from edgecount.domain.pictures import Status
from edgecount.domain.reasons import Reason


def model_of(track: Track, until_now: str | None) -> str | None:
    """An embryo keeps the model that has counted it. A new one takes its newest picture's."""
    pictures = track.pictures or [picture for picture, _ in track.series.left_out]
    if any(each.model == until_now and each.content.detections for each in pictures):
        return until_now
    return max(pictures, key=lambda each: each.id).model if pictures else until_now


def keep_to_model(track: Track, model: str | None) -> Track:
    """Sets aside each frame in which another model's scores have a part."""
    foreign = {
        track.numbers[each.path]
        for each in track.pictures
        if each.model != model and each.content.detections
    }
    if not foreign:
        return track
    set_aside = {
        number: Frame(track.frames[number].picture, Status.OTHER_MODEL, Reason.OTHER_MODEL)
        for number in foreign
    }
    flags = [*track.flags, Flag("other-model", frame=min(foreign))]
    return track._replace(frames=track.frames | set_aside, flags=flags)
