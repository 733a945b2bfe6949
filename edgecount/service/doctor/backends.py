"""The model, the GPU stack and the back ends."""

import json
import signal
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from edgecount.errors import ModelError
from edgecount.model import load_model
from edgecount.service.doctor import Result, probe
from edgecount.settings import Settings
from edgecount.vision.backends.backend import Backend
from edgecount.vision.backends.libraries import has_nvidia_gpu

_LONGEST_SECONDS = 1800  # it may have to build the engine
_AFTER_A_CRASH = {
    Backend.CPU: "Install edgecount again, in a new virtual environment.",
    Backend.TENSORRT: "Reboot. If it happens again, reinstall JetPack's TensorRT, and then pycuda.",
}


def check_backends(settings: Settings) -> Iterator[Result]:
    try:
        model = load_model(settings.model)
    except ModelError as error:
        yield Result("model", "fail", str(error))
        return
    yield Result("model", "ok", f"{model.id}, which counts {', '.join(model.stages)}.")
    yield from _probe(Backend.CPU, model.folder)
    if settings.backend == Backend.CPU:
        yield Result("gpu", "note", "Not tried, because the back end is set to cpu.")
        return
    expected = settings.backend == Backend.TENSORRT or has_nvidia_gpu() or find_spec("tensorrt")
    for result in _probe(Backend.TENSORRT, model.folder):
        if result.check == "gpu" and not expected:
            result = Result("gpu", "note", f"None, so the CPU counts. {result.message}")
        yield result


def _probe(backend: Backend, model_folder: Path) -> Iterator[Result]:
    command = [sys.executable, "-m", probe.__name__, backend.value, str(model_folder.absolute())]
    try:
        # From the root, so that no file in the user's folder is taken for a library.
        done = subprocess.run(command, capture_output=True, timeout=_LONGEST_SECONDS, cwd="/")
        output, ending = done.stdout, _ending(done)
    except subprocess.TimeoutExpired as error:
        output, ending = error.stdout or b"", f"did not end in {_LONGEST_SECONDS // 60} minutes"
    # Libraries print there too.
    results = [Result(*json.loads(line)) for line in output.splitlines() if line.startswith(b'["')]
    yield from results
    if ending:
        check = probe.CHECKS[backend][min(len(results), len(probe.CHECKS[backend]) - 1)]
        yield Result(check, "fail", f"The trial {ending}. {_AFTER_A_CRASH[backend]}")


def _ending(done: subprocess.CompletedProcess[bytes]) -> str | None:
    if done.returncode < 0:
        return f"crashed ({signal.strsignal(-done.returncode)})"
    last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return f"failed ({last_words})" if done.returncode else None
