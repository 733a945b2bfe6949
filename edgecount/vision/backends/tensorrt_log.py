"""TensorRT reports failure as None or False, and gives the reason only to its logger."""

import logging

import tensorrt as trt

_log = logging.getLogger(__name__)


class _Logger(trt.ILogger):  # type: ignore[misc, unused-ignore]
    def __init__(self) -> None:
        trt.ILogger.__init__(self)
        self._first_error: str | None = None

    def log(self, severity: trt.ILogger.Severity, msg: str) -> None:
        _log.debug("%s: %s", severity.name, msg)
        failed = severity in (trt.ILogger.Severity.ERROR, trt.ILogger.Severity.INTERNAL_ERROR)
        # Later errors are mostly consequences of the first.
        if failed and self._first_error is None:
            self._first_error = " ".join(msg.split())

    def forget_errors(self) -> None:
        self._first_error = None

    @property
    def reason(self) -> str:
        return self._first_error or "no reason given"


# TensorRT keeps using the first logger it is given, so there is one and it is never freed.
LOGGER = _Logger()
