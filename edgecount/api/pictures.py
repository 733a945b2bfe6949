"""Results from pictures, with no log left behind."""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from edgecount.domain.events import cells_by_stage, is_cleaving
from edgecount.domain.pictures import FRAGMENTATION, Detection
from edgecount.domain.reasons import in_words
from edgecount.domain.results import CountResult, EmbryoResult
from edgecount.settings import Settings, without

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def analyse(
    source: "str | os.PathLike[str] | ArrayLike",
    *,
    settings: Settings | None = None,
    **options: object,
) -> list[EmbryoResult]:
    """Times the embryos in a camera's folder, or one embryo in an array `[time, y, x]`.

    Keyword arguments are settings, such as `interval=15`. The results include their frames."""
    from edgecount.ingest.array import log_array
    from edgecount.ingest.camera import camera_of
    from edgecount.ingest.sync import log_folder
    from edgecount.log.connection import scratch
    from edgecount.report.view import view_of

    is_folder = isinstance(source, str | os.PathLike)
    idle = "folder", "db", "reports", *(() if is_folder else ("times", "confirm_times", "pattern"))
    settings = (settings or Settings()).changed(**without(options, *idle))
    with scratch() as db:
        if is_folder:
            settings = settings.changed(folder=source)
            log_folder(db, camera_of(settings), settings)
        else:
            log_array(db, source, settings)
        return view_of(db, (), settings).with_frames()


def count(
    pictures: Iterable[str | os.PathLike[str]],
    *,
    all_embryos: bool = False,
    settings: Settings | None = None,
    on_picture: Callable[[], None] = lambda: None,
    **options: object,
) -> list[CountResult]:
    """Counts each file alone, in order. One that cannot be read gets a status, not an error.

    A file's result is for the embryo nearest its middle. With `all_embryos`, each other embryo
    gets a result too, after that one."""
    from edgecount.vision.detector import open_detector

    is_one = isinstance(pictures, str | os.PathLike)
    files = [str(pictures)] if is_one else [os.fspath(each) for each in pictures]
    results = []
    with open_detector((settings or Settings()).changed(**options), of_stills=True) as detector:
        for file, content in zip(files, detector.detect(files), strict=True):
            result = CountResult(file, content.status.value, reason=in_words(content.reason))
            shown = content.detections if all_embryos else content.detections[:1]
            results += [_counted(result, each, detector.model.stages) for each in shown] or [result]
            on_picture()
    return results


def _counted(result: CountResult, found: Detection, stages: tuple[str, ...]) -> CountResult:
    import numpy as np

    from edgecount.domain.scores import likeliest

    index, confidence = likeliest(np.exp(found.scores))
    x, y, r = (round(float(value), 1) for value in found.circle)
    stage, grade = stages[index], found.fragmentation
    return result._replace(x=x, y=y, r=r, stage=stage)._replace(
        cells=cells_by_stage(stages)[stage],
        confidence=round(float(confidence), 4),
        fragmentation=FRAGMENTATION[grade] if grade is not None and is_cleaving(stage) else None,
    )
