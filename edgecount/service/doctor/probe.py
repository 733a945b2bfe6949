"""Tries and times one back end. It runs as a child, because a broken GPU stack crashes or hangs.

It prints a line of JSON as each check ends, so the first that is missing is the one that crashed.
"""

import json
import sys
import time
from collections.abc import Callable, Generator, Sized
from pathlib import Path

from edgecount.errors import EdgecountError
from edgecount.model import Model, load_model
from edgecount.service.doctor import Result
from edgecount.vision.backends.backend import Backend, open_runner
from edgecount.vision.backends.libraries import require_gpu_libraries
from edgecount.vision.backends.runner import Runner

CHECKS = {Backend.CPU: ["cpu"], Backend.TENSORRT: ["gpu", "engine", "tensorrt"]}
_TIMED_SECONDS = 0.3
_PICTURES, _PICTURE_PX = 16, 500


def _messages(model: Model, backend: Backend) -> Generator[str, None, None]:
    if backend is Backend.TENSORRT:
        require_gpu_libraries()
        from edgecount.vision.backends.gpu import Gpu

        yield f"{Gpu().name}, with TensorRT {sys.modules['tensorrt'].__version__}."
    with open_runner(model, backend) as runner:
        if backend is Backend.TENSORRT:
            yield "It agrees with the CPU on the model's reference crops."
        yield _timings(model, runner)


def _timings(model: Model, runner: Runner) -> str:
    import cv2
    import numpy as np

    from edgecount.camera.formats.decoded import Decoded
    from edgecount.simulate.recording import SimulatedRecording
    from edgecount.vision.detector import Detector

    frame = cv2.resize(next(SimulatedRecording(8, 15, (), hours=1).frames()), (_PICTURE_PX,) * 2)
    pictures, crops = [Decoded(np.asarray(frame, np.uint8))] * _PICTURES, model.reference_crops()
    detector = Detector(model, runner)
    network = _milliseconds_each(lambda: runner.run(crops))
    whole = _milliseconds_each(lambda: list(detector.detect(pictures)))
    return (
        f"The network takes {network:.2f} ms a crop. Locating and counting take {whole:.2f} ms a "
        f"picture of {_PICTURE_PX} px."
    )


def _milliseconds_each(job: Callable[[], Sized]) -> float:
    job()
    began, done = time.monotonic(), 0
    while (elapsed := time.monotonic() - began) < _TIMED_SECONDS or not done:
        done += len(job())
    return 1000 * elapsed / done


def main(backend: Backend, model_folder: Path) -> None:
    findings = _messages(load_model(model_folder), backend)
    for check in CHECKS[backend]:
        try:
            result = Result(check, "ok", next(findings))
        except EdgecountError as error:
            result = Result(check, "fail", str(error))
        print(json.dumps(result), flush=True)
        if result.verdict == "fail":
            break
    findings.close()


if __name__ == "__main__":
    main(Backend(sys.argv[1]), Path(sys.argv[2]))
