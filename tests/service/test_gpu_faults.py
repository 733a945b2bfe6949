"""With the real pycuda on the test driver."""

import logging
import threading
from contextlib import contextmanager

import pytest
from vision.backends.child import DOUBLE, in_child
from vision.backends.doubles import driver

from edgecount.errors import BackendError
from edgecount.service.health.assess import assess
from edgecount.service.supervisor import Supervisor
from edgecount.settings import Settings


def watch_while_the_gpu_fails(settings):
    """Returns the health at the end."""
    logging.disable()
    pictures, health = [], []

    def on_picture():
        pictures.append(1)
        if len(pictures) == 50:
            driver.fail("cuStreamSynchronize", driver.LAUNCH_FAILED)

    @contextmanager
    def progress(_title):
        yield on_picture
        health.append(assess(settings))

    Supervisor(settings, threading.Event(), follows=False).run(progress)
    return health[0]


@in_child(tensorrt=DOUBLE, driver="test-driver")
def test_the_cpu_takes_over_and_no_frame_is_lost(dish, db):
    from commands import exported

    health = watch_while_the_gpu_fails(Settings(dish, db))
    assert (health.backend, list(health.problems)) == ("cpu", ["gpu"])
    rows = exported(db, "frames")
    assert [row["backend"] for row in rows] == ["tensorrt"] * 41 + ["cpu"] * 41
    assert not driver.has_current_context()


@in_child(tensorrt=DOUBLE, driver="test-driver")
def test_where_tensorrt_is_required_the_watcher_ends_with_the_cause(dish, db):
    with pytest.raises(BackendError, match="The GPU failed"):
        watch_while_the_gpu_fails(Settings(dish, db, backend="tensorrt"))
    assert not driver.has_current_context()
