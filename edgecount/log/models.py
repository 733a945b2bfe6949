"""A copy of each model that has counted, so that an embryo can keep to the one it began with."""

import json
from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path

from edgecount.domain.timelines import CrfWeights, TimingModel
from edgecount.log import Database
from edgecount.model import FILES, Model, load_model


def register(db: Database, model: Model) -> None:
    with db.atomic():
        if db.execute("SELECT 1 FROM model_files WHERE model = ?", [model.id]).fetchone():
            return
        db.execute(
            """INSERT INTO models VALUES (?, ?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET crf = excluded.crf""",
            [model.id, *map(json.dumps, (model.stages, asdict(model.crf))), model.sees_pronuclei],
        )
        for name in FILES:
            data = (model.folder / name).read_bytes()
            db.execute("INSERT INTO model_files VALUES (?, ?, ?)", [model.id, name, data])


def for_timing(db: Database, ids: Collection[str | None]) -> dict[str, TimingModel]:
    """Leaves out any of which the log has never had a copy."""
    return {
        model_id: TimingModel(tuple(json.loads(names)), CrfWeights(**json.loads(crf)))
        for model_id, names, crf in db.execute("SELECT id, stages, crf FROM models")
        if crf and model_id in ids
    }


def unpack(db: Database, model_id: str, folder: Path) -> Model | None:
    """Into an empty folder. None if the log has no copy."""
    query = "SELECT data FROM model_files WHERE model = ? AND name = ?"
    for name in FILES:
        if not (row := db.execute(query, [model_id, name]).fetchone()):
            return None
        (folder / name).write_bytes(row[0])
    return load_model(folder)


def counted_by_others(db: Database, model_id: str) -> set[int]:
    """The embryos that have another model, or any of its scores."""
    rows = db.execute(
        """SELECT id FROM embryos WHERE model != :model UNION SELECT embryo_id
        FROM frames CROSS JOIN pictures ON id = picture_id
        WHERE model != :model AND pictures.status = 'counted'""",
        {"model": model_id},
    )
    return {embryo_id for (embryo_id,) in rows}
