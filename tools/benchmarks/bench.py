"""Runs commands in turn, and prints their times and peak memory."""

import multiprocessing
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

from edgecount.camera.names.parse import natural_order

Command = list[object]
_PLAIN_SCRIPT = Path(__file__).parents[1] / "baseline.py"
# A small process starts each command, because a child's peak memory includes its parent's.
_TIMER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""
SIDES_PX = {"alexnet": 151, "vgg16": 224}


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of its largest process


@dataclass
class Bench:
    folder: Path
    networks: Path
    recordings: list[Path]
    frames: int
    rounds: int

    @property
    def log(self) -> Path:
        return self.folder / "log.db"

    @property
    def films(self) -> list[list[Path]]:
        return [
            sorted(each.resolve().iterdir(), key=lambda path: natural_order(path.name))
            for each in self.recordings
        ]

    def edgecount(self, *arguments: object) -> Command:
        return ["-m", "edgecount", *arguments, "--db", self.log]

    def watch(self, frames: Path, backend: str = "cpu") -> Command:
        return self.edgecount("watch", frames, "--once", "--interval", 5, "--backend", backend)

    def plain(self, frames: Path, network: str | None = None) -> Command:
        """With no network, it only decodes."""
        if network and not (path := self.networks / f"{network}.onnx").exists():
            # In a process of its own, so that no thread of torch lingers.
            builder = multiprocessing.Process(target=_write_network, args=[network, path])
            builder.start()
            builder.join()
        return [_PLAIN_SCRIPT, frames, *([path] if network else [])]

    def compare(self, commands: Mapping[str, Command], keep_log: bool = False) -> dict[str, Cost]:
        """Each one's median. A name that begins with `watch` gets a new log, unless `keep_log`."""
        runs: dict[str, list[Cost]] = {name: [] for name in commands}
        for _ in range(self.rounds):
            for name, command in commands.items():
                if name.startswith("watch") and not keep_log:
                    for part in self.folder.glob(f"{self.log.name}*"):
                        part.unlink()
                runs[name].append(measure(command))
        costs = {name: Cost(*map(median, zip(*each, strict=True))) for name, each in runs.items()}
        for name, (seconds, megabytes) in costs.items():
            spread = f"{min(runs[name]).seconds:.2f} to {max(runs[name]).seconds:.2f}"
            print(f"  {name:44}{seconds:7.2f} s{megabytes:6.0f} MB   ({spread})", flush=True)
        return costs

    def time_commands(self, embryo: str, picture: Path) -> None:
        """Those that read or edit the log as it stands."""
        forms = {form: self.folder / f"out.{form}" for form in ("html", "pdf", "xlsx")}
        commands: dict[str, Command] = {
            "--help": ["-m", "edgecount", "--help"],
            "status": self.edgecount("status"),
            "status --health": self.edgecount("status", "--health"),
            "export": self.edgecount("export"),
            "export one's frames": self.edgecount("export", embryo, "--table", "frames"),
            **{
                f"export one, {x}": self.edgecount("export", embryo, "--out", forms[x])
                for x in forms
            },
            "correct": self.edgecount("correct", embryo, "all", "--confirm", "--by", "AB"),
            "set-start": self.edgecount("set-start", "next", "--at", "2026-03-02 14:30"),
            "label": self.edgecount("label", embryo, "E-1"),
            "backup": self.edgecount("backup", self.folder / "copy.db"),
            "doctor": self.edgecount("doctor", "--backend", "cpu"),
            "count one": ["-m", "edgecount", "count", picture, "--backend", "cpu"],
        }
        self.compare(commands)


def measure(command: Command) -> Cost:
    done = subprocess.run([sys.executable, "-Sc", _TIMER, *map(str, command)], capture_output=True)
    if done.returncode:
        raise ChildProcessError(f"Failed: {command}")
    return Cost(*map(float, done.stdout.split()))


def _write_network(name: str, path: Path) -> None:
    """Untrained, which does not affect its speed, and with no response normalisation to slow it."""
    import torch

    from edgecount.training.paper_networks import alexnet, vgg16

    layers = {"alexnet": alexnet, "vgg16": vgg16}[name](SIDES_PX[name], 5)
    network = torch.nn.Sequential(*(each for each in layers if not list(each.children()))).eval()
    crop = torch.zeros(1, 1, SIDES_PX[name], SIDES_PX[name])
    torch.onnx.export(network, (crop,), path, input_names=["crop"], dynamo=False)
