import json

from edgecount.cli.options import ConfigOption, JsonOption, LogOption
from edgecount.cli.terminal import print_table, printable
from edgecount.settings import load_settings

_WATCHER = {True: "running", False: "not running", None: "unknown"}


def status(as_json: JsonOption = False, db: LogOption = None, config: ConfigOption = None) -> None:
    """Show each embryo's stage and flags."""
    from edgecount.log.connection import is_being_written, reading
    from edgecount.report.tables import stages

    db = load_settings(config, db=db).db
    with reading(db) as log:
        embryos = stages(log)
    watching = is_being_written(db)
    if as_json:
        print(json.dumps({"log": str(db), "watching": watching, "embryos": embryos}, indent=2))
        return
    print(printable(f"Log: {db}"), f"Watcher: {_WATCHER[watching]}", "", sep="\n")
    print_table(
        ("Embryo", "Cells", "Frames", "Latest frame", "Flags"),
        (
            (
                row["embryo"],
                row["cells"],
                row["frames"],
                row["latest_frame"],
                " ".join(row["flags"]),
            )
            for row in embryos
        ),
    )
    for row in embryos:
        if row["review"]:
            print("", printable(f"Review {row['embryo']}. {row['review']}"), sep="\n")
