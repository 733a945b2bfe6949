"""Makes the log's tables, or upgrades them. A released migration never changes: add another."""

from contextlib import closing
from pathlib import Path

from sqlite_utils import Database, Migrations

from edgecount.errors import LogError

migrations = Migrations("edgecount")

# Release 0.3.0 applied these.
_FORMAT_5 = {
    *("m001_first_schema", "m002_after_clearing", "m003_sites_and_times"),
    *("m004_crops_and_corrections", "m005_models_and_listings"),
}


@migrations()
def m006_recordings_and_detections(db: Database) -> None:
    old = [name for name in db.table_names() if name != migrations.migrations_table]
    for name in old:
        db.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
    db.execute("DROP INDEX IF EXISTS starts_by_name")
    _run(db, "schema.sql")
    if old:
        from edgecount.log.from_format_5 import add_functions

        add_functions(db.conn)
        _run(db, "from-format-5.sql")
    for name in old:
        db.execute(f"DROP TABLE IF EXISTS old_{name}")


def check_format(db: Database, path: Path) -> bool:
    """Refuses what this release cannot open. False if the file holds nothing yet."""
    applied = {migration.name for migration in migrations.applied(db)}
    if not applied and set(db.table_names()) - {migrations.migrations_table}:
        raise LogError(f"{path} is another program's database. Give --db another file.")
    with closing(Database(memory=True, execute_plugins=False)) as empty:
        known = {migration.name for migration in migrations.pending(empty)}
    if applied - known - _FORMAT_5:
        raise LogError(f"{path} was written by a newer edgecount. Upgrade edgecount to open it.")
    if set() < applied < _FORMAT_5:
        raise LogError(
            f"{path} was written before edgecount 0.3.0. To upgrade it, run that release's "
            "`watch --once` with it first."
        )
    return bool(applied)


def _run(db: Database, script: str) -> None:
    # Not by `executescript`, which would commit first.
    for statement in Path(__file__).with_name(script).read_text("utf-8").split(";\n"):
        db.execute(statement)
