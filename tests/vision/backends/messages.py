"""Looks at what the user is told."""

import logging
from contextlib import contextmanager
from logging.handlers import BufferingHandler

import pytest

from edgecount.errors import BackendError


@contextmanager
def refusal(pattern, kind=BackendError):
    """Expects an error whose message is one line."""
    with pytest.raises(kind, match=pattern) as caught:
        yield
    assert "\n" not in str(caught.value), caught.value


@contextmanager
def logged(name):
    """A list that holds a logger's lines afterwards. Unlike caplog, it works in a child."""
    logger, handler, lines = logging.getLogger(name), BufferingHandler(1000), []
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield lines
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
        lines += [record.getMessage() for record in handler.buffer]
