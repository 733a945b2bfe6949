import sys
from pathlib import Path

import pytest

from edgecount.camera.formats.decoded import Decoded
from edgecount.model import load_model
from edgecount.vision.backends.backend import Backend, open_runner
from edgecount.vision.detector import Detector

# The locator is tested on frames like those that it was fitted to.
sys.path.append(str(Path(__file__).parents[2] / "tools" / "model"))


@pytest.fixture(scope="module")
def observe():
    model = load_model()
    with open_runner(model, Backend.CPU) as runner:
        detector = Detector(model, runner)
        yield lambda images: list(detector.detect(map(Decoded, images)))
