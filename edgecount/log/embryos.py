"""The embryos, and how people name them."""

from collections.abc import Mapping, Sequence
from typing import Any

from edgecount.domain.pictures import Spot
from edgecount.domain.recordings import Embryo, Interval
from edgecount.errors import EditError, LogError
from edgecount.log import Database
from edgecount.log.recordings import LINKED

_COLUMNS = "recording_id, name, interval_minutes, interval_is_current, model, picture_id, x, y"
LABELS_JOINED_BY = " + "
_KNOWN_AS = ("name = :name", "instr(name, rtrim(:name, '/') || '/') = 1", "label = :name")


def of_recording(db: Database, recording_id: int) -> list[Embryo]:
    return _select(db, "recording_id = ?", [recording_id])


def seen_in(db: Database, recording_id: int) -> list[Embryo]:
    """Those that begin in this recording, or else those that it carries on."""
    return of_recording(db, recording_id) or of_linked(db, recording_id)


def of_linked(db: Database, recording_id: int) -> list[Embryo]:
    """Of this recording, and of those that are analysed with it."""
    return _select(db, f"recording_id IN ({LINKED})", {"id": recording_id})


def beginning_with(db: Database, text: str) -> list[Embryo]:
    return _select(db, "name BETWEEN :text AND :text || char(0x10FFFF)", {"text": text})


def known_as(db: Database, name: str) -> list[Embryo]:
    """The one with this name, or else those in this dish, or else the one with this label."""
    return next(filter(None, (_select(db, each, {"name": name}) for each in _KNOWN_AS)), [])


def chosen(db: Database, name: str) -> list[Embryo]:
    if found := known_as(db, name):
        return found
    raise LogError(f"The log has no embryo or dish named {name!r}. `edgecount status` lists them.")


def named(db: Database, name: str) -> Embryo:
    """The one with this name, or else this label. A dish will not do."""
    found, *others = chosen(db, name)
    if others or name not in (found.name, label_of(db, found.id)):
        raise LogError(f"{name!r} is a dish, or several embryos' label. Give one embryo's name.")
    return found


def own_name(db: Database, name: str) -> str:
    """The name of the embryo with this label, or else the name as it is."""
    found = known_as(db, name)
    is_label = [label_of(db, each.id) for each in found] == [name]
    return found[0].name if is_label else name.strip("/")


def names_from(db: Database, stem: str) -> set[str]:
    """The names in use that may be this stem, with or without a number."""
    query = "SELECT name FROM embryos WHERE name BETWEEN ? AND ? OR name BETWEEN ? AND ?"
    return {name for (name,) in db.execute(query, [stem, f"{stem}$", f"{stem}@", f"{stem}A"])}


def inseminations(db: Database) -> dict[str, float | None]:
    return dict(db.execute("SELECT name, insemination FROM embryos").fetchall())


def label_of(db: Database, embryo_id: int) -> str | None:
    (label,) = db.execute("SELECT label FROM embryos WHERE id = ?", [embryo_id]).fetchone()
    return str(label) if label else None


def set_label(db: Database, embryo: Embryo, text: str) -> None:
    """Empty text removes it. No text may stand for two embryos."""
    for other in known_as(db, text) if text else ():
        if other != embryo:
            raise EditError(f"{text!r} already stands for {other.name}. Give another label.")
    db.execute("UPDATE embryos SET label = ? WHERE id = ?", [text or None, embryo.id])


def save(db: Database, embryo: Embryo) -> None:
    values = [*embryo[:3], *embryo.interval, embryo.model, *(embryo.spot or [None] * 3)]
    marks = ", ".join(f"?{number}" for number in range(2, len(values) + 1))
    db.execute(
        f"""INSERT INTO embryos (id, {_COLUMNS}) VALUES (?1, {marks})
        ON CONFLICT (id) DO UPDATE SET ({_COLUMNS}) = ({marks})""",
        values,
    )


def remove(db: Database, embryo_id: int) -> None:
    db.execute("DELETE FROM embryos WHERE id = ?", [embryo_id])


def keep_only(db: Database, kept: Mapping[int, Sequence[int]], recording_id: int) -> None:
    """Removes the other embryos of linked recordings. Each that is kept takes the labels of those
    that are listed with it."""
    for own, others in kept.items():
        if others and (labels := [x for each in (own, *others) if (x := label_of(db, each))]):
            db.execute(
                "UPDATE embryos SET label = ? WHERE id = ?", [LABELS_JOINED_BY.join(labels), own]
            )
    gone = [[each.id] for each in of_linked(db, recording_id) if each.id not in kept]
    db.executemany("DELETE FROM embryos WHERE id = ?", gone)


def _select(db: Database, condition: str, values: Sequence[Any] | dict[str, Any]) -> list[Embryo]:
    rows = db.execute(f"SELECT id, {_COLUMNS} FROM embryos WHERE {condition} ORDER BY id", values)
    return [
        Embryo(own, owner, name, Interval(minutes, bool(current)), model, at[0] and Spot(*at))
        for own, owner, name, minutes, current, model, *at in rows
    ]
