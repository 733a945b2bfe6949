import os
import shutil
from pathlib import Path

import pytest
from commands import both_tables, watch_once
from hypothesis import settings

from edgecount.simulate.recording import Recording, film

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PROJECT = Path(__file__).parents[1]


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """Keeps the tests away from the user's own log, engines and settings."""
    with pytest.MonkeyPatch.context() as patch:
        home = tmp_path_factory.mktemp("home")
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        patch.setenv("EDGECOUNT_DB", str(home / "edgecount.db"))
        for name in ("MODEL", "BACKEND", "INTERVAL"):
            patch.delenv(f"EDGECOUNT_{name}", raising=False)
        yield


@pytest.fixture(scope="session")
def real_data():
    folder = Path(os.environ.get("EDGECOUNT_TEST_DATA", PROJECT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the real recordings are not distributed; set EDGECOUNT_TEST_DATA to use them")
    return folder


@pytest.fixture(scope="session")
def recordings():
    """Two clear recordings of 41 frames, with divisions hours apart rather than days."""
    return {
        "well2": Recording(8, 15, (2, 4, 6, 8), hours=10),
        "well10": Recording(4, 15, (5, 20, 30, 40), hours=10),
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
