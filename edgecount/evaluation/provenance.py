"""What a model learned from, as hashes, so that it is never scored on that unawares.

The record lies beside the model's files, and is no part of its label."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from edgecount.errors import ModelError
from edgecount.evaluation.labelled import LabelledEmbryo
from edgecount.labels.matching import key_of

LEARNED_FROM = "learned-from.json"
_HASHES_PER_RECORDING = 12
_HASH_DIGITS = 16


@dataclass
class Provenance:
    pictures: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    patients: set[str] = field(default_factory=set)
    public_sets: set[str] = field(default_factory=set)

    @classmethod
    def read(cls, folder: Path) -> "Provenance | None":
        path = folder / LEARNED_FROM
        try:
            return cls(**{key: set(each) for key, each in json.loads(path.read_bytes()).items()})
        except FileNotFoundError:
            return None
        except (ValueError, TypeError, AttributeError) as error:
            raise ModelError(f"{path} is damaged. Restore it from a good copy.") from error

    @classmethod
    def of(cls, embryo: LabelledEmbryo) -> "Provenance":
        """A few of a recording's pictures are enough to know it again."""
        frames = [frame for frame in embryo.frames if frame.is_picture]
        step = max(len(frames) // _HASHES_PER_RECORDING, 1) if embryo.is_recording else 1
        return cls(
            pictures=picture_hashes(frame.content.digest or "" for frame in frames[::step]),
            names={_name_hash(embryo.name)},
            patients={_name_hash(embryo.patient)} if embryo.patient else set(),
        )

    def add(self, other: "Provenance") -> None:
        for kind, hashes in vars(self).items():
            hashes.update(getattr(other, kind))

    def write(self, folder: Path) -> None:
        record = {kind: sorted(hashes) for kind, hashes in vars(self).items()}
        (folder / LEARNED_FROM).write_text(json.dumps(record, indent=0) + "\n")

    def shares(self, embryo: LabelledEmbryo) -> str | None:
        """What the embryo has in common with the training data, the surest sign first."""
        if self.pictures & picture_hashes(embryo.digests):
            return "pictures"
        if _name_hash(embryo.name) in self.names:
            return "name"
        return "patient" if embryo.patient and _name_hash(embryo.patient) in self.patients else None


def picture_hashes(digests: Iterable[str]) -> set[str]:
    return {digest[:_HASH_DIGITS] for digest in digests if digest}


def _name_hash(name: str) -> str:
    text = "/".join(key_of(name)).encode(errors="backslashreplace")
    return hashlib.sha256(text).hexdigest()[:_HASH_DIGITS]
