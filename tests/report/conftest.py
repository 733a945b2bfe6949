import shutil

import pytest
from commands import succeed
from lab import Lab

ODD = "=1+1<img src=x onerror=alert(1)>"
NAMES = [ODD, "</script><b>&amp;", "-胚胎 Эмбрион 배아 έμβρυο", "a\\..\\..\\b '$(x)'", "<r>x</r>"]


@pytest.fixture(scope="session")
def odd_names():
    return NAMES


@pytest.fixture(scope="session")
def odd_lab(tmp_path_factory, slow, cleaving):
    """Its camera's files have gone, and a person has typed odd text wherever that is possible."""
    lab = Lab(tmp_path_factory.mktemp("odd"))
    for name in NAMES:
        lab.film(slow, name + "/{epoch}.jpg")
    lab.film([*cleaving[:3], None, b"cut short", *cleaving[5:]], "zz/RUN{n}_{epoch}.jpg")
    lab.save("zz/private.jpg", slow[0])
    lab.watch()
    shutil.rmtree(lab.root)
    lab.root.mkdir()
    succeed("label", ODD, ODD, "--db", lab.db)
    succeed("correct", ODD, "t2", "--frame", 20, "--by", ODD, "--why", ODD, "--db", lab.db)
    succeed("set-start", "zz", "--at", "2026-03-02T20:30Z", "--db", lab.db)
    return lab


@pytest.fixture
def export(odd_lab, tmp_path):
    def write(name, *options):
        succeed("export", "--db", odd_lab.db, "--out", tmp_path / name, *options)
        return tmp_path / name

    return write
