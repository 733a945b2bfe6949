"""Where the embryo comes into a recording that began before the dish was loaded."""

from collections.abc import Mapping

from edgecount.domain.pictures import Planes, Status
from edgecount.domain.reasons import Reason

_EMBRYO_IN_VIEW = (Reason.BLURRED_EMBRYO, Reason.UNSEEN)  # Those of a drop share one zero.


def first_with_embryo(frames: Mapping[int, Planes]) -> int:
    """The frame after the last that shows no embryo, of those before one is seen. A picture that
    cannot be made out does not show that. Until an embryo is seen, it is the first frame."""
    first = None
    for number, planes in frames.items():
        first = number if first is None else first
        contents = [each.content for each in planes.values()]
        if any(x.status is Status.COUNTED or x.reason in _EMBRYO_IN_VIEW for x in contents):
            return first
        if any(each.status is Status.NO_EMBRYO for each in contents):
            first = None
    return min(frames)
