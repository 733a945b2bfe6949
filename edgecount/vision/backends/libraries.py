"""Finds out whether the GPU libraries can be imported, and says what to install if not."""

import importlib
import re
from types import ModuleType

from edgecount.errors import BackendError

_OLDEST_TENSORRT = (10, 3)
_GET_TENSORRT = (
    "It needs an NVIDIA GPU and edgecount[gpu]; on a Jetson, install JetPack's python3-libnvinfer "
    "and make the venv with --system-site-packages."
)


def require_gpu_libraries() -> None:
    """Call this before importing a module that imports tensorrt or pycuda."""
    version = _import("tensorrt", _GET_TENSORRT).__version__
    if tuple(int(part) for part in re.findall(r"\d+", version)) < _OLDEST_TENSORRT:
        raise BackendError(
            f"TensorRT {version} is too old. Install 10.3 or later (JetPack 6.1 or later)."
        )
    _import("pycuda.driver", "Install edgecount[gpu] with nvcc on PATH.")


def _import(name: str, how_to_install: str) -> ModuleType:
    package = name.partition(".")[0]
    try:
        return importlib.import_module(name)
    except (ImportError, OSError) as error:
        if isinstance(error, ModuleNotFoundError) and error.name in (name, package):
            raise BackendError(f"{package} is not installed. {how_to_install}") from error
        cause = " ".join(str(error).split())
        raise BackendError(
            f"{package} is installed but does not load ({cause}). "
            f"Install the NVIDIA driver and the CUDA version that {package} was built for."
        ) from error
