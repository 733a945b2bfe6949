"""A copy of each model that has counted, so that an embryo can keep to the one it began with."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from edgecount.domain.models import CrfWeights
from edgecount.errors import LogError
from edgecount.model import (
    CASCADE,
    MANIFEST,
    NETWORK,
    NETWORK_FP16,
    REFERENCE_CROPS,
    Model,
    load_model,
)

_FILES = (MANIFEST, NETWORK, NETWORK_FP16, CASCADE, REFERENCE_CROPS)


class Scheme(NamedTuple):
    """What it takes to make a timeline of one model's scores."""

    classes: tuple[str, ...]
    crf: CrfWeights | None  # a log of format 4 or less did not keep them


def register(db: Database, model: Model) -> None:
    with db.atomic():
        _keep(db, model)
        if _lacking(db) and (shipped := load_model()).id in _lacking(db):
            _keep(db, shipped)
        for label in _lacking(db):
            if scheme(db, label).classes != model.classes:
                raise LogError(
                    f"This log holds counts by {label}, in other classes than this model's. Run "
                    "`watch --once` with that model first, or give a new --db."
                )


def scheme(db: Database, label: str) -> Scheme:
    query = "SELECT classes, crf FROM models WHERE label = ?"
    classes, crf = db.execute(query, [label]).fetchone()
    return Scheme(tuple(json.loads(classes)), CrfWeights(**json.loads(crf)) if crf else None)


def unpack(db: Database, label: str, folder: Path) -> Model | None:
    """Into an empty folder. None if the log has no copy."""
    query = "SELECT data FROM model_files WHERE model = ? AND name = ?"
    for name in _FILES:
        if not (row := db.execute(query, [label, name]).fetchone()):
            return None
        (folder / name).write_bytes(row[0])
    return load_model(folder)


def of_embryo(db: Database, embryo_id: int) -> str | None:
    (label,) = db.execute("SELECT model FROM embryos WHERE id = ?", [embryo_id]).fetchone()
    return str(label) if label else None


def bind(db: Database, embryo_id: int, label: str) -> None:
    db.execute("UPDATE embryos SET model = ? WHERE id = ?", [label, embryo_id])


def counted_by_others(db: Database, label: str) -> set[int]:
    """The embryos that have another model, or any of its scores."""
    rows = db.execute(
        """SELECT id FROM embryos WHERE model != :label UNION SELECT counts.embryo_id
        FROM counts CROSS JOIN observations ON id = observation_id
        WHERE observations.model != :label AND scores IS NOT NULL""",
        {"label": label},
    )
    return {embryo_id for (embryo_id,) in rows}


def _lacking(db: Database) -> list[str]:
    query = "SELECT label FROM models WHERE crf IS NULL AND label IN (SELECT model FROM embryos)"
    return [label for (label,) in db.execute(query)]


def _keep(db: Database, model: Model) -> None:
    if db.execute("SELECT 1 FROM model_files WHERE model = ?", [model.id]).fetchone():
        return
    db.execute(
        "INSERT INTO models VALUES (?, ?, ?) ON CONFLICT (label) DO UPDATE SET crf = excluded.crf",
        [model.id, json.dumps(model.classes), json.dumps(asdict(model.crf))],
    )
    for name in _FILES:
        data = (model.folder / name).read_bytes()
        db.execute("INSERT INTO model_files VALUES (?, ?, ?)", [model.id, name, data])
