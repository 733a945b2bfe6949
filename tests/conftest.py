import io
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import cv2
import pytest
from commands import both_tables, watch_once
from hypothesis import settings
from lab import Lab

from edgecount.camera.names.parse import natural_order
from edgecount.simulate.drop import SimulatedDrop
from edgecount.simulate.recording import SimulatedRecording, film

# Some tests import ONNX Runtime themselves.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PROJECT = Path(__file__).parents[1]
RELEASE = "8907c0d"
REAL_DATA = Path(os.environ.get("EDGECOUNT_TEST_DATA", PROJECT.parent / "shared" / "data"))


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """Keeps the tests away from the user's own log, engines and settings."""
    with pytest.MonkeyPatch.context() as patch:
        home = tmp_path_factory.mktemp("home")
        for name in [name for name in os.environ if name.startswith("EDGECOUNT_")]:
            patch.delenv(name)
        (home / "empty.toml").touch()
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        patch.setenv("EDGECOUNT_CONFIG", str(home / "empty.toml"))
        patch.setenv("EDGECOUNT_DB", str(home / "edgecount.db"))
        yield


@pytest.fixture(scope="session")
def real_data():
    if not REAL_DATA.is_dir():
        pytest.skip("the real recordings are not distributed; set EDGECOUNT_TEST_DATA to use them")
    return REAL_DATA


@pytest.fixture(scope="session")
def released_package(tmp_path_factory):
    """Release 0.3.0, from the project's history."""
    folder = tmp_path_factory.mktemp("released")
    command = ["git", "-C", PROJECT, "archive", RELEASE, "edgecount", "engines"]
    archive = subprocess.run(command, capture_output=True)
    if archive.returncode:
        pytest.skip("it needs a clone that has release 0.3.0")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    (folder / "engines").rename(folder / "edgecount/engines")
    return folder / "edgecount"


@pytest.fixture(scope="session")
def released_model(released_package):
    """It is in format 1, and counts to 5+."""
    return released_package / "engines"


@pytest.fixture(scope="session")
def recordings():
    """Two clear recordings of 41 frames, with divisions hours apart rather than days."""
    return {
        "well2": SimulatedRecording(8, 15, (2, 4, 6, 8), hours=10),
        "well10": SimulatedRecording(4, 15, (5, 20, 30, 40), hours=10),
    }


@pytest.fixture(scope="session")
def dish(recordings, tmp_path_factory):
    """Shared between tests: use `own_dish` to change anything."""
    folder = tmp_path_factory.mktemp("dish")
    list(film(recordings, folder))
    return folder


@pytest.fixture
def own_dish(dish, tmp_path):
    return shutil.copytree(dish, tmp_path / "frames")


@pytest.fixture(scope="session")
def dish_log(dish, tmp_path_factory):
    db = tmp_path_factory.mktemp("log") / "dish.db"
    watch_once(dish, db)
    return db


@pytest.fixture(scope="session")
def batch_result(dish_log):
    return both_tables(dish_log)


@pytest.fixture
def db(tmp_path):
    return tmp_path / "run.db"


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path)


def pictures_in(folder):
    return [
        path.read_bytes() for path in sorted(folder.iterdir(), key=lambda p: natural_order(p.name))
    ]


@pytest.fixture(scope="session")
def cleaving(dish):
    """The pictures of an embryo that reaches five cells."""
    return pictures_in(dish / "well2")


@pytest.fixture(scope="session")
def slow(dish):
    """The pictures of an embryo that divides once."""
    return pictures_in(dish / "well10")


@pytest.fixture(scope="session")
def real_pictures(real_data):
    return lambda name: pictures_in(real_data / "sequences" / name)


@pytest.fixture(scope="session")
def drop():
    """The pictures of three embryos in one view. The dish is put back before frame 21."""
    hours = ((2, 30, 31, 40), (3.5, 30, 31, 40), (5, 30, 31, 40))
    filmed = SimulatedDrop(3, 3, hours=7, put_back=(21,), division_hours=hours)
    return [cv2.imencode(".png", each.image)[1].tobytes() for each in filmed.frames()]
