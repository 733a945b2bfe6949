"""Controls and inspects the test driver, libcuda.c."""

import ctypes
from functools import cache

OUT_OF_MEMORY = 2
NO_DEVICE = 100
LAUNCH_FAILED = 719

HostFunction = ctypes.CFUNCTYPE(None, ctypes.c_void_p)


@cache
def _library():
    return ctypes.CDLL("libcuda.so.1")


def fail(function, code):
    _library().test_fail(function.encode(), code)


def name_gpu(name):
    _library().test_name_gpu(name.encode())


def set_version(number):
    _library().test_set_version(number)


def has_current_context():
    return _library().test_current_contexts() > 0


def live_objects():
    """Contexts, streams and allocations."""
    return _library().test_live_objects()


def assert_clean():
    assert not has_current_context()
    assert live_objects() == 0, live_objects()


def is_device_memory(address, size):
    return _library().test_is_device_memory(ctypes.c_void_p(address), ctypes.c_size_t(size))


def enqueue(stream, function):
    return _library().cuLaunchHostFunc(ctypes.c_void_p(stream), function, None) == 0
