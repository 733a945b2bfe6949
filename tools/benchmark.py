"""Times whole processes side by side: edgecount, a plain classifier, and decoding alone.

    python tools/benchmark.py RECORDING... --frames 3000

Each RECORDING is one embryo's folder. They are linked in turn until there are enough frames.
It needs the `train` extra, to build the baseline's network.
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median


def write_alexnet(path: Path) -> None:
    """AlexNet on 151 px of grey, as Khan et al. used it. Its weights do not affect its speed."""
    import torch
    from torch import nn

    network = nn.Sequential(
        *(nn.Conv2d(1, 96, 11, 4), nn.ReLU(), nn.MaxPool2d(3, 2)),
        *(nn.Conv2d(96, 256, 5, padding=2, groups=2), nn.ReLU(), nn.MaxPool2d(3, 2)),
        *(nn.Conv2d(256, 384, 3, padding=1), nn.ReLU()),
        *(nn.Conv2d(384, 384, 3, padding=1, groups=2), nn.ReLU()),
        *(nn.Conv2d(384, 256, 3, padding=1, groups=2), nn.ReLU(), nn.MaxPool2d(3, 2)),
        *(nn.Flatten(), nn.Linear(256 * 3 * 3, 4096), nn.ReLU()),
        *(nn.Linear(4096, 4096), nn.ReLU(), nn.Linear(4096, 5)),
    )
    crop = torch.zeros(1, 1, 151, 151)
    torch.onnx.export(network, (crop,), path, input_names=["crop"], dynamo=False)


def link_frames(recordings: list[Path], frames: int, into: Path) -> None:
    for copy, recording in enumerate(cycle(recordings)):
        (into / str(copy)).mkdir(parents=True)
        for path in sorted(recording.iterdir()):
            (into / str(copy) / path.name).symlink_to(path.resolve())
            if (frames := frames - 1) == 0:
                return


def measure(command: list[object]) -> tuple[float, float]:
    """Seconds, and the peak megabytes of its largest process."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([sys.executable, *map(str, command)], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, nargs="+")
    parser.add_argument("--frames", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        frames, network, log = (Path(scratch) / name for name in ("frames", "net.onnx", "log.db"))
        link_frames(options.recordings, options.frames, frames)
        # In a process of its own, or every child would inherit torch's peak memory.
        builder = multiprocessing.Process(target=write_alexnet, args=[network])
        builder.start()
        builder.join()
        baseline, edgecount = Path(__file__).with_name("baseline.py"), ["-m", "edgecount"]
        watch = [*edgecount, "watch", frames, "--once", "--interval", 15, "--db", log]
        commands: dict[str, list[object]] = {
            "baseline": [baseline, frames, network],
            "decoding alone": [baseline, frames],
            "watch --once": watch,
            "watch --once again": watch,
            "export timings": [*edgecount, "export", "--db", log],
            "export frames": [*edgecount, "export", "--table", "frames", "--db", log],
            **{
                f"export {form}": [
                    *edgecount,
                    "export",
                    "--db",
                    log,
                    "--out",
                    f"{scratch}/a.{form}",
                ]
                for form in ("html", "pdf", "xlsx")
            },
            "status": [*edgecount, "status", "--db", log],
            "count one": [*edgecount, "count", next(frames.glob("*/*"))],
            "--help": [*edgecount, "--help"],
        }
        rounds = []
        for _ in range(options.rounds):
            for file in Path(scratch).glob("log.db*"):
                file.unlink()
            rounds.append({name: measure(command) for name, command in commands.items()})
    seconds = {name: median(each[name][0] for each in rounds) for name in commands}
    for name in commands:
        print(f"{name:20}{seconds[name]:7.2f} s{max(each[name][1] for each in rounds):6.0f} MB")
    print(f"edgecount is {seconds['baseline'] / seconds['watch --once']:.2f}x as fast")


if __name__ == "__main__":
    main()
