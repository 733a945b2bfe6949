"""Records what a person says about an event, if it is possible."""

from edgecount.analysis.identity.tracks import find
from edgecount.analysis.recording import track_of
from edgecount.domain.corrections import Verdict
from edgecount.domain.events import DIVISIONS, ORDER, event_named, timed_by
from edgecount.domain.flags import Topic
from edgecount.domain.pictures import Spot
from edgecount.domain.results import EmbryoResult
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
        evidence = load_evidence(self._db, self.embryo.recording_id)
        tracks, at = track_of(evidence, self.embryo)
        places = ((each, find(tracks, each.spot, evidence)) for each in evidence.corrections)
        own = [each for each, place in places if place and place[0] == at]
        chosen = [each for each in own if each.event == event][-1:] if event else own
        if not chosen:
            raise EditError("There is nothing to undo. `edgecount export` lists the corrections.")
        for each in own:
            if each in chosen or each.event is None:
                corrections.undo(self._db, each, self._author)
            # What was confirmed as a whole has changed.
            corrections.set_answered(self._db, each.id, [])
        self._refresh()
        if event and (restored := self._saved.events.get(event)) and restored.checked:
            self._check_order(event, restored.frame)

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
            # The model's own times make way for a correction of one of its events.
            both_timed = event in self._timed and other.name in self._timed
            is_known = other.state in ("reached", "not-reached")
            if other.name == event or not is_known or (both_timed and not other.checked):
                continue
            pair = {event: frame, other.name: other.frame}
            earlier, later = (pair[each] for each in sorted(pair, key=ORDER.__getitem__))
            is_needed = both_timed or pair.keys() <= DIVISIONS
            if later is not None and (is_needed if earlier is None else earlier > later):
                state = "is not reached" if other.frame is None else f"is at frame {other.frame}"
                raise EditError(
                    f"That puts {event} out of order with {other.name}, which {state}. Correct "
                    f"{'or undo ' * other.checked}{other.name} first."
                )

    def _refresh(self) -> None:
        refresh(self._db, self.embryo.recording_id)
        self._saved = self._read()

    def _read(self) -> EmbryoResult:
        return results.embryos(self._db, [self.embryo.id])[0]
