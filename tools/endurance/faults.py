"""Frames that raise no event, and a picture made to exhaust memory."""

import json
import os
import resource
import shutil
import struct
import subprocess
import time
import zlib
from itertools import islice
from pathlib import Path

from endurance.rig import COMMAND, Rig, require, shots, wait_until

_PROMISED_SECONDS = 30
_SIDE_PX, _ADDRESS_SPACE = 30_000, 3 * 10**9


def no_events(rig: Rig) -> str:
    camera = shots(wells=2, frames=3)
    for shot in islice(camera, 2):
        rig.save(*shot)
    limit = 300 if rig.short else _PROMISED_SECONDS
    with rig.watcher():
        wait_until(lambda: "Watching" in rig.said, 300, "it did not catch up")
        time.sleep(1)
        for name, picture in islice(camera, 2):
            rig.save(name, picture, rig.folder / "outside")
            os.link(rig.folder / "outside" / name, rig.root / name)  # It is not closed or moved.
        unannounced = rig.until_logged(4, limit)
        shutil.rmtree(rig.root)
        time.sleep(0 if rig.short else 12)
        for shot in camera:
            rig.save(*shot)
        made_again = rig.until_logged(6, limit)
    return (
        f"Logged after {unannounced:.1f} s with no event, and after {made_again:.1f} s in a folder "
        "that was deleted and made again."
    )


def huge_picture(rig: Rig) -> str:
    _write_black_png(path := rig.root / "frame1.png")
    (empty := rig.folder / "empty.png").touch()
    seconds = []
    for file, status in ((empty, "unreadable"), (path, "too-large")):
        began = time.monotonic()
        (answer,) = json.loads(_capped(rig, "count", file, "--json"))
        seconds.append(time.monotonic() - began)
        require(answer["status"] == status, f"{file.name} is {answer['status']}")
    _capped(rig, "watch", rig.root, "--once", "--db", rig.log)
    require(rig.ask("SELECT status FROM pictures") == "too-large", "watch did not refuse it")
    require(rig.short or seconds[1] < 1, f"the refusal took {seconds[1]:.2f} s")
    return f"`count` refused it in {seconds[1]:.2f} s; an empty file takes {seconds[0]:.2f} s."


def _capped(rig: Rig, *arguments: object) -> str:
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=rig.environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (_ADDRESS_SPACE,) * 2),
    )
    require(done.returncode == 0, done.stderr)
    return done.stdout


def _write_black_png(path: Path) -> None:
    """A whole one, of one bit a pixel, which decodes to 900 MB."""
    packer, row = zlib.compressobj(1), bytes(1 + _SIDE_PX // 8)
    pixels = b"".join(packer.compress(row) for _ in range(_SIDE_PX)) + packer.flush()
    header = struct.pack(">IIBBBBB", _SIDE_PX, _SIDE_PX, 1, 0, 0, 0, 0)
    with path.open("wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n")
        for chunk in (b"IHDR" + header, b"IDAT" + pixels, b"IEND"):
            file.write(struct.pack(">I", len(chunk) - 4) + chunk)
            file.write(struct.pack(">I", zlib.crc32(chunk)))
