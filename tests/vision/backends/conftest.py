import pytest

from edgecount.model import load_model


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """The folder that engine files go to, in this process and its children."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "edgecount"


@pytest.fixture(scope="session")
def model():
    return load_model()
