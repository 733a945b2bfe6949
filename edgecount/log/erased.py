"""What keeps an erased embryo from being logged again. Names and pictures are one-way hashes."""

import hashlib
import json
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence

from edgecount.camera.names.days import day_folder
from edgecount.domain.erasures import Ending, Erasure, Outline, Place
from edgecount.domain.pictures import Circle
from edgecount.domain.recordings import Recording, Site
from edgecount.log import Database

_TABLES = ("erased", "erasures", "erased_pictures", "erased_places", "last_erased")
_ERASURES = "SELECT id, highest_id, ending, erasures.place FROM erasures"


def _hash(*parts: object) -> str:
    return hashlib.sha256("/".join(map(str, parts)).encode()).hexdigest()[:24]


def add(db: Database, folder: str, file: str, version: object) -> None:
    """Marks one file in one folder. `version` is its digest, or its stamp."""
    db.execute("INSERT OR IGNORE INTO erased VALUES (?)", [_hash(folder, file, version)])


def has(db: Database, folder: str, file: str, version: object) -> bool:
    mark = _hash(folder, file, version)
    return bool(version and db.execute("SELECT 1 FROM erased WHERE mark = ?", [mark]).fetchone())


def is_empty(db: Database) -> bool:
    return not db.execute("SELECT 1 FROM erased UNION ALL SELECT 1 FROM erasures").fetchone()


def save(db: Database, erasure: Erasure) -> None:
    ending = json.dumps(erasure.ending) if erasure.ending else None
    db.execute(
        "REPLACE INTO erasures VALUES (?, ?, ?, ?, ?)",
        [erasure.id, erasure.highest_id, ending, erasure.place, time.time()],
    )


def add_picture(db: Database, erasure_id: str, digest: str, place: Place | None = None) -> None:
    """With no place, the whole picture is erased."""
    where = [*place.circle, place.cells] if place else [None] * 4
    db.execute(
        "REPLACE INTO erased_pictures VALUES (?, ?, ?, ?, ?, ?)", [digest, erasure_id, *where]
    )


def spare(db: Database, erasure_id: str, *copies: int | Site) -> None:
    """These recordings or sites are other embryos, though they hold the same pictures."""
    for each in copies:
        add(db, erasure_id, "spared", _key(each))


def _key(copy: int | Site) -> str:
    return _site_hash(copy) if isinstance(copy, Site) else str(copy)


def _spares(db: Database, erasure_id: str, *copies: int | Site) -> bool:
    return any(has(db, erasure_id, "spared", _key(each)) for each in copies)


def of_picture(db: Database, digest: str | None, *where: int | Site) -> Erasure | None:
    """The one that erased all of this picture, unless it spares this recording or site."""
    query = f"{_ERASURES} JOIN erased_pictures ON erasure = id WHERE digest = ? AND x IS NULL"
    found = map(_erasure, db.execute(query, [digest]).fetchall())
    return next((each for each in found if not _spares(db, each.id, *where)), None)


def places_in(db: Database, recordings: Iterable[Recording]) -> dict[int, dict[str, Place]]:
    """Of the embryos erased from pictures that others share: by picture id, and then by erasure."""
    found: dict[int, dict[str, Place]] = defaultdict(dict)
    for recording in recordings:
        rows = db.execute(
            """SELECT id, erasure, x, y, r, cells FROM pictures CROSS JOIN erased_pictures
            USING (digest) WHERE recording_id = ? AND x NOT NULL""",
            [recording.id],
        ).fetchall()
        spared = {
            x for x in {row[1] for row in rows} if _spares(db, x, recording.id, recording.site)
        }
        for picture_id, erasure_id, x, y, r, cells in rows:
            if erasure_id not in spared:
                found[picture_id][erasure_id] = Place(Circle(x, y, r), cells)
    return dict(found)


def place_of(root: str, site: Site) -> str:
    return _hash(root, _site_hash(site))


def _site_hash(site: Site) -> str:
    return _hash(site.folder, site.well.lower(), site.slide)


def _days_hash(site: Site) -> str | None:
    """The same for each day's folder."""
    day = day_folder(site.folder)
    return _hash(day.before, day.after, site.well.lower(), site.slide) if day else None


def add_place(db: Database, erasure_id: str, site: Site) -> None:
    """Filming may go on at this site, under any watched folder."""
    day = day_folder(site.folder)
    values = [_site_hash(site), erasure_id, _days_hash(site), day and day.day]
    db.execute("REPLACE INTO erased_places VALUES (?, ?, ?, ?)", values)


def move_places(db: Database, moved: Sequence[tuple[Recording, Recording]]) -> None:
    """Takes recordings as they were and are. Whatever was erased after one has moved with it."""
    following = [(at_site(db, old.site), old, new) for old, new in moved]
    for _, new in moved:
        db.execute("DELETE FROM erased_places WHERE place = ?", [_site_hash(new.site)])
    for erasure, old, new in following:
        if erasure and erasure.place == place_of(old.root, old.site):
            add_place(db, erasure.id, new.site)
            save(db, erasure._replace(place=place_of(new.root, new.site)))


def at_site(db: Database, site: Site) -> Erasure | None:
    query = f"{_ERASURES} JOIN erased_places ON erasure = id WHERE erased_places.place = ?"
    return next(map(_erasure, db.execute(query, [_site_hash(site)])), None)


def on_other_days(db: Database, site: Site) -> list[tuple[Erasure, str]]:
    """Those whose folder differed from this one only in the day, each with that folder."""
    if not (own := day_folder(site.folder)):
        return []
    rows = db.execute(
        """SELECT id, highest_id, ending, erasures.place, day FROM erasures
        JOIN erased_places ON erasure = id WHERE days = ? ORDER BY changed DESC""",
        [_days_hash(site)],
    )
    return [(_erasure(row), f"{own.before}{day}{own.after}") for *row, day in rows]


def unfinished(db: Database) -> list[Erasure]:
    """Those whose embryo may still be filmed, the latest first."""
    return list(
        map(_erasure, db.execute(f"{_ERASURES} WHERE ending NOT NULL ORDER BY changed DESC"))
    )


def _erasure(row: Iterable[object]) -> Erasure:
    erasure = Erasure._make(row)
    if not erasure.ending:
        return erasure
    (*frame, circle, is_empty, appearance), *rest = json.loads(str(erasure.ending))
    last = Outline._make([*frame, circle and Circle(*circle), is_empty, appearance])
    return erasure._replace(ending=Ending(last, *rest))


def copy(source: Database, db: Database) -> None:
    """Adds all of one log's erasures to another. Of one that both have, the later state stays."""
    changed = dict(db.execute("SELECT id, changed FROM erasures").fetchall())
    for table in _TABLES:
        rows = source.execute(f"SELECT * FROM {table}")
        marks = ", ".join("?" * len(rows.description))
        wanted = (x for x in rows if table != "erasures" or x[-1] > changed.get(x[0], 0))
        db.executemany(f"REPLACE INTO {table} VALUES ({marks})", wanted)


def retire_id(db: Database, embryo_id: int) -> None:
    """Anonymous reports name embryos by their ids, so the next must not get this one."""
    db.execute("INSERT OR IGNORE INTO last_erased VALUES (?)", [embryo_id])


def highest_id(db: Database) -> int:
    """That any embryo has had, or that a new recording keeps for its first."""
    (highest,) = db.execute(
        """SELECT max(coalesce((SELECT max(id) FROM embryos), 0),
        coalesce((SELECT max(id) FROM recordings), 0),
        coalesce((SELECT max(embryo_id) FROM last_erased), 0))"""
    ).fetchone()
    return int(highest)
