"""Records what a person says about an event or a flag, if it is possible."""

import re
from collections.abc import Sequence

from edgecount.analysis.identity.tracks import find
from edgecount.analysis.recording import track_of
from edgecount.domain.corrections import Correction, Verdict
from edgecount.domain.events import ORDER, PRONUCLEAR, are_ordered, event_named, needs, timed_by
from edgecount.domain.flags import Flag, Topic
from edgecount.domain.pictures import Spot
from edgecount.domain.results import EmbryoResult, EventResult
from edgecount.errors import EditError
from edgecount.ingest.refresh import refresh
from edgecount.log import Database, corrections, embryos, models, results, timelines
from edgecount.log.evidence import load_evidence

_ALL = "all"


def _event_of(text: str) -> str:
    if event := event_named(text):
        return event
    if text.lower() == _ALL:
        raise EditError("`all` goes with --confirm or --undo. Name one event, such as t3.")
    raise EditError(f"{text!r} is not an event. Give one of {', '.join(ORDER)}.")


def _is_called(flag: Flag, text: str) -> bool:
    names = flag.name, flag.code, flag.subject, " ".join(flag.subject.split()[:2])
    return re.sub(r"[-_\s]+", "", text.lower()) in (re.sub("[- ]", "", x.lower()) for x in names)


class Corrector:
    """It checks against the saved timeline, because that is what the person has seen."""

    def __init__(self, db: Database, name: str, author: str, why: str | None) -> None:
        self._db, self._author, self._why = db, author, why
        self.embryo = embryos.named(db, name)
        self._saved = self._read()
        frames = results.frames(db, self._saved)
        self._frames = {each.frame: each for each in frames if each.frame is not None}
        self._counted = [each.frame for each in frames if each.cells and each.frame is not None]
        if not self._counted:
            raise EditError(f"{name} has no counted frame to correct. `edgecount status` says why.")
        if not models.for_timing(db, [self.embryo.model]):
            raise EditError(f"The log has no copy of {self.embryo.model}. Recount it first.")
        self._timed = timed_by(self._saved.stages)

    def move(self, text: str, frame: int) -> None:
        event, first, last = _event_of(text), self._counted[0], self._counted[-1]
        if frame not in self._frames:
            raise EditError(f"There is no frame {frame!r}. Give one from {first + 1} to {last}.")
        if not first < frame <= last:
            raise EditError(
                f"An event needs a counted frame before it, and one at or after it. Give a frame "
                f"from {first + 1} to {last}."
            )
        self._check_order(event, frame)
        self._settle(self._add(event, Verdict.CORRECTED, frame))

    def deny(self, text: str) -> None:
        self._check_order(event := _event_of(text), None)
        self._settle(self._add(event, Verdict.ABSENT, self._counted[0]))

    def confirm(self, text: str) -> None:
        found = {x.name: x.frame for x in self._saved.events.values() if x.frame is not None}
        if text.lower() == _ALL:
            for name, frame in found.items():
                if not self._saved.events[name].checked:
                    self._add(name, Verdict.CONFIRMED, frame)
            self._settle(self._add(None, Verdict.CONFIRMED, self._counted[0]), whole=True)
        elif (event := _event_of(text)) in found:
            self._settle(self._add(event, Verdict.CONFIRMED, found[event]))
        else:
            raise EditError(f"{event} has no frame to confirm. Give --frame or --did-not-happen.")

    def undo(self, text: str) -> None:
        """The latest correction of an event, which brings back the one before; or all of them."""
        event = None if text.lower() == _ALL else _event_of(text)
        own = self._in_force()
        chosen = [each for each in own if each.event == event][-1:] if event else own
        if not chosen:
            raise EditError("There is nothing to undo. `edgecount export` lists the corrections.")
        for each in own:
            if each in chosen or each.event is None:
                corrections.undo(self._db, each, self._author)
            if each.verdict is not Verdict.DISMISSED:  # What was confirmed as a whole has changed.
                corrections.set_answered(self._db, each.id, [])
        self._refresh()
        if event and (restored := self._saved.events.get(event)) and restored.checked:
            self._check_order(event, restored.frame)

    def dismiss(self, text: str, shown: Sequence[Flag]) -> None:
        """Those of the flags in view that have this name, code or subject."""
        chosen: dict[str, list[Flag]] = {}
        for flag in (each for each in shown if _is_called(each, text)):
            chosen.setdefault(flag.subject, []).append(flag)
        if not chosen:
            own = ", ".join(dict.fromkeys(x for flag in shown for x in (flag.name, flag.subject)))
            remedy = f"Give one of: {own}." if own else "It has none to dismiss."
            raise EditError(f"{self.embryo.name} has no flag {text!r}. {remedy}")
        earlier = self._in_force()
        for subject, flags in chosen.items():
            flags += (flag for each in earlier if each.event == subject for flag in each.answered)
            added = self._add(subject, Verdict.DISMISSED, self._counted[0])
            corrections.set_answered(self._db, added, flags)
        self._refresh()

    def undo_dismissal(self, text: str) -> None:
        dismissals = (each for each in self._in_force() if each.verdict is Verdict.DISMISSED)
        chosen = [x for x in dismissals if any(_is_called(flag, text) for flag in x.answered)]
        if not chosen:
            raise EditError(f"{text!r} was not dismissed. `edgecount export` lists what was.")
        for each in chosen:
            corrections.undo(self._db, each, self._author)
        self._refresh()

    def _in_force(self) -> list[Correction]:
        evidence = load_evidence(self._db, self.embryo.recording_id)
        tracks, at = track_of(evidence, self.embryo)
        places = ((each, find(tracks, each.spot, evidence)) for each in evidence.corrections)
        return [each for each, place in places if place and place[0] == at]

    def _add(self, event: str | None, verdict: Verdict, frame: int) -> int:
        nearest = self._frames[min(self._counted, key=lambda each: abs(each - frame))]
        spot = Spot(self._frames[frame].picture_id, nearest.x, nearest.y)
        return corrections.add(self._db, spot, event, verdict, self._author, self._why)

    def _settle(self, correction_id: int, whole: bool = False) -> None:
        """Once a person has seen every event, so have they the flags about its counts. Those about
        its identity, files and clock take a look at the whole."""
        self._refresh()
        events, flags = self._saved.events.values(), self._saved.flags
        if whole or all(each.checked for each in events if each.frame is not None):
            answered = [x for x in flags if x.topic is Topic.COUNTS or (whole and x.needs_review)]
            answered = [flag for flag in answered if flag.code != "correction-misfit"]
            corrections.set_answered(self._db, correction_id, answered)
            timelines.save_flags(self._db, self.embryo.id, (x for x in flags if x not in answered))

    def _check_order(self, event: str, frame: int | None) -> None:
        for other in self._saved.events.values():
            if other.name != event and (fault := self._conflict(event, frame, other)):
                raise EditError(
                    f"That puts {event} out of order with {other.name}, which {fault}. Correct "
                    f"{'or undo ' * other.checked}{other.name} first."
                )

    def _conflict(self, event: str, frame: int | None, other: EventResult) -> str | None:
        """What the other event is, if that rules this out."""
        # The model's own times make way for a correction of one of its events.
        is_solved = event in self._timed and other.name in (*self._timed, *PRONUCLEAR)
        if (is_solved or {event, other.name} == set(PRONUCLEAR)) and not other.checked:
            return None
        if other.state == "before-recording":
            is_earlier = frame is not None and ORDER[event] < ORDER[other.name]
            return "came before the recording" if is_earlier else None
        if other.state == "not-assessed" or not are_ordered(event, other.name):
            return None
        frames = {event: frame, other.name: other.frame}
        first, second = sorted(frames, key=ORDER.__getitem__)
        earlier, later = frames[first], frames[second]
        if later is None or not (needs(second, first) if earlier is None else earlier > later):
            return None
        return "is not reached" if other.frame is None else f"is at frame {other.frame}"

    def _refresh(self) -> None:
        refresh(self._db, self.embryo.recording_id)
        self._saved = self._read()

    def _read(self) -> EmbryoResult:
        return results.embryos(self._db, [self.embryo.id])[0]
