"""Makes the log's tables, or upgrades them. A released migration never changes: add another."""

from pathlib import Path

from edgecount.errors import LogError
from edgecount.log import Database

_APPLIED = "_sqlite_migrations"  # Every release reads this table, and refuses a later log by it.
_FORMAT_5 = {
    *("m001_first_schema", "m002_after_clearing", "m003_sites_and_times"),
    *("m004_crops_and_corrections", "m005_models_and_listings"),
}


def m006_recordings_and_detections(db: Database) -> None:
    old = [name for name in db.tables() if name != _APPLIED]
    for name in old:
        db.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
    db.execute("DROP INDEX IF EXISTS starts_by_name")
    _run(db, "schema.sql")
    if old:
        from edgecount.log.from_format_5 import add_functions

        add_functions(db)
        _run(db, "from-format-5.sql")
    for name in old:
        db.execute(f"DROP TABLE IF EXISTS old_{name}")


_MIGRATIONS = {each.__name__: each for each in [m006_recordings_and_detections]}


def pending(db: Database) -> list[str]:
    return [name for name in _MIGRATIONS if name not in _applied(db)]


def apply(db: Database) -> None:
    for name in pending(db):
        with db.atomic():
            _MIGRATIONS[name](db)
            db.execute(f"INSERT INTO {_APPLIED} VALUES (NULL, 'edgecount', ?, datetime())", [name])


def check_format(db: Database, path: Path) -> bool:
    """Refuses what this release cannot open. False if the file holds nothing yet."""
    if not (applied := _applied(db)) and set(db.tables()) - {_APPLIED}:
        raise LogError(f"{path} is another program's database. Give --db another file.")
    if applied - _MIGRATIONS.keys() - _FORMAT_5:
        raise LogError(f"{path} was written by a newer edgecount. Upgrade edgecount to open it.")
    if set() < applied < _FORMAT_5:
        raise LogError(
            f"{path} was written before edgecount 0.3.0. To upgrade it, run that release's "
            "`watch --once` with it first."
        )
    return bool(applied)


def _applied(db: Database) -> set[str]:
    query = f"SELECT name FROM {_APPLIED} WHERE migration_set = 'edgecount'"
    return {name for (name,) in db.execute(query)} if _APPLIED in db.tables() else set()


def _run(db: Database, script: str) -> None:
    # Not by `executescript`, which would commit first.
    for statement in Path(__file__).with_name(script).read_text("utf-8").split(";\n"):
        db.execute(statement)
