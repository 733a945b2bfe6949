"""What a run keeps in its output folder until it is done, so that it can be stopped and resumed."""

import json
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, astuple, dataclass, field
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import torch
from filelock import FileLock, Timeout
from torch import nn

from edgecount.errors import TrainingError
from edgecount.files import replacing
from edgecount.model import MANIFEST
from edgecount.training.fit_network import Effort

UNFINISHED = "unfinished"
_STATE, _EFFORT = "state.json", "effort"
_OURS = ".edgecount-train"  # the folder is deleted at the end, so it must not be a user's
_LOCK_WAIT_SECONDS = 8  # the processes that fed a killed run take five to notice


@dataclass
class State:
    inputs_hash: str  # a hash of what was asked for
    seconds: float = 0  # spent by earlier runs
    embryos: list[str] = field(default_factory=list)  # those that there was time to count
    seconds_per_picture: float = 0


class Checkpoint:
    def __init__(self, out: Path, inputs_hash: str, reading: str, began: float) -> None:
        self.out, self.folder = out, out / UNFINISHED
        self.logs = self.folder / reading  # They outlast a change of labels or options.
        self.resumed = any(self.folder.glob("*.npz"))
        self.state = self._earlier_state(inputs_hash) if self.resumed else State(inputs_hash)
        self._began = began - self.state.seconds

    @property
    def seconds(self) -> float:
        """Spent in all, earlier runs included."""
        return time.monotonic() - self._began

    def save(self, name: str, network: nn.Module, effort: Effort) -> None:
        self.state.seconds = self.seconds
        with replacing(self.folder / _STATE) as file:
            file.write(json.dumps(asdict(self.state)).encode())
        arrays = {key: value.cpu().numpy() for key, value in network.state_dict().items()}
        arrays[_EFFORT] = np.array(astuple(effort))
        with replacing(self._file(name)) as file:
            np.savez(file, **arrays)

    def restore(self, name: str, network: nn.Module) -> Effort:
        """Loads the network as it was last saved under this name, if it was."""
        if not (file := self._file(name)).exists():
            return Effort()
        try:
            with np.load(file, allow_pickle=False) as saved:
                done, images, seconds = saved[_EFFORT].tolist()
                network.load_state_dict(
                    {key: torch.from_numpy(saved[key]) for key in saved if key != _EFFORT}
                )
        except (BadZipFile, EOFError, KeyError, RuntimeError, ValueError) as error:
            raise self._unusable("a damaged run") from error
        return Effort(done, int(images), seconds)

    def finish(self, model_folder: Path) -> None:
        """The manifest goes last, so that half a model never opens."""
        for file in sorted(model_folder.iterdir(), key=lambda each: each.name == MANIFEST):
            file.replace(self.out / file.name)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _file(self, name: str) -> Path:
        return self.folder / f"{name.lower().replace(' ', '-')}.npz"

    def _earlier_state(self, inputs_hash: str) -> State:
        try:
            state = State(**json.loads((self.folder / _STATE).read_bytes()))
        except (FileNotFoundError, TypeError, ValueError) as error:
            raise self._unusable("a damaged run") from error
        if state.inputs_hash != inputs_hash:
            raise self._unusable("a run with other labels or options")
        return state

    def _unusable(self, what: str) -> TrainingError:
        return TrainingError(f"{self.folder} holds {what}. Delete it, or give another --out.")


def check_free(out: Path) -> None:
    """A model is never overwritten: a watcher may be using it, and its log names it."""
    taken = out.exists() and (not out.is_dir() or any(out.iterdir()))
    if taken and ((out / MANIFEST).exists() or not (out / UNFINISHED / _OURS).exists()):
        raise TrainingError(f"{out} is not an empty folder. Give --out a new one.")


@contextmanager
def open_checkpoint(
    out: Path, inputs_hash: str, reading: str, began: float
) -> Iterator[Checkpoint]:
    out.mkdir(parents=True, exist_ok=True)
    (out / UNFINISHED).mkdir(mode=0o700, exist_ok=True)  # Its logs hold patients' pictures.
    (out / UNFINISHED / _OURS).touch()
    try:
        with FileLock(out / UNFINISHED / "lock", _LOCK_WAIT_SECONDS):
            yield Checkpoint(out, inputs_hash, reading, began)
    except Timeout as error:
        raise TrainingError(
            f"Another edgecount is training into {out}. Give another --out."
        ) from error
