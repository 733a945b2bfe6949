"""The design page's recipes, followed in a copy of the package."""

import json
import shutil
from pathlib import Path

import pytest
from commands import succeed
from lab import changed, pixels
from models import NO_EMBRYO, with_stages
from PIL import Image

import edgecount
from edgecount.domain.events import STAGES
from edgecount.model import load_model

_GIF_READER = """
import numpy as np
from PIL.GifImagePlugin import GifImageFile
from PIL.ImageSequence import Iterator

from edgecount.camera.formats.container import Container


class Gif(Container):
    def __init__(self, file):
        image = GifImageFile(file)
        (self.width, self.height), self.length = image.size, image.n_frames
        self._frames = Iterator(image)

    def read(self):
        frame = next(self._frames, None)
        return frame and np.array(frame.convert("L"))

    def close(self):
        pass
"""


@pytest.fixture
def package(tmp_path):
    copy = shutil.copytree(Path(edgecount.__file__).parent, tmp_path / "edgecount")
    shutil.copytree(load_model().folder, copy / "engines", dirs_exist_ok=True)
    return copy


def add_line(path, before, line):
    text = path.read_text()
    assert before in text
    path.write_text(text.replace(before, f"{line}\n    {before}"))


def run(package, lab, *words):
    return succeed(*words, "--db", lab.db, cwd=package.parent).stdout


def timings(package, lab):
    return json.loads(run(package, lab, "export", "--format", "json"))


def test_an_event_that_people_enter_takes_one_line(package, lab, slow, tmp_path):
    add_line(package / "domain/events.py", 'Event("tPNa"),', 'Event("tNew"),')
    lab.film(slow, "e/{n}.jpg")
    run(package, lab, "watch", lab.root, "--once", "--interval", 15)
    run(package, lab, "correct", "e", "tNew", "--frame", 5, "--by", "AB")
    (row,) = timings(package, lab)
    assert (row["tNew"], row["tNew_frame"], row["tNew_low"], row["t2"]) == (1, 5, 0.75, 5)
    assert "tNew" in run(package, lab, "status")
    for name in ("report.html", "report.pdf"):
        run(package, lab, "export", "--out", tmp_path / name)
    assert 'data-event="tNew" data-at="4"' in (tmp_path / "report.html").read_text()


def test_an_event_that_a_model_times_takes_that_line_and_a_manifest(
    package, lab, cleaving, tmp_path
):
    events, last = package / "domain/events.py", 'Event("tHB", "HB"),'
    events.write_text(events.read_text().replace(last, f'{last} Event("tNew", "N"),'))
    # The new stage looks like five cells.
    with_stages(package / "engines", [*STAGES, "N"], [0, 1, 2, 3, *[NO_EMBRYO] * 10, 4])
    lab.film(cleaving, "e/{n}.jpg")
    run(package, lab, "watch", lab.root, "--once", "--interval", 15)
    assert {"tHB", "tNew", "tNew_low"} <= timings(package, lab)[0].keys()
    run(package, lab, "correct", "e", "tNew", "--frame", 35, "--by", "AB")
    (row,) = timings(package, lab)
    assert (row["t4"], row["tNew"], row["stage"], row["cells"]) == (6, 8.5, "N", "5+")
    for name in ("report.html", "report.pdf"):
        run(package, lab, "export", "--out", tmp_path / name)


def test_a_format_takes_one_line_and_a_container_one_file_more(package, lab, slow):
    formats = package / "camera/formats"
    for line in (
        'Format("PGM", (".pgm",), "PIL.PpmImagePlugin:PpmImageFile"),',
        'Format("GIF", (".gif",), "edgecount.camera.formats.gif:Gif", is_container=True),',
    ):
        add_line(formats / "__init__.py", 'Format("AVI"', line)
    (formats / "gif.py").write_text(_GIF_READER)
    lab.film(changed(slow, lambda grey: grey, ".pgm"), "stills/{n}.pgm")
    first, *others = (Image.fromarray(pixels(data)) for data in slow)
    first.save(lab.save("film/a.gif", b""), save_all=True, append_images=others)
    assert "a.gif#41" in run(package, lab, "watch", lab.root, "--dry-run")
    run(package, lab, "watch", lab.root, "--once", "--interval", 15)
    found = [(row["embryo"], row["frames"], row["t2"]) for row in timings(package, lab)]
    assert found == [("film", 41, 5), ("stills", 41, 5)]
