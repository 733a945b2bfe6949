"""Finds out whether this machine has a GPU and its libraries, and says what to install if not."""

import ctypes
import importlib
import re
from pathlib import Path
from types import ModuleType

from edgecount.errors import BackendError

_OLDEST_TENSORRT = (10, 3)
_GET_TENSORRT = (
    "It needs an NVIDIA GPU and edgecount[gpu]; on a Jetson, install JetPack's python3-libnvinfer "
    "and make the venv with --system-site-packages."
)
_ROOT = Path("/")
_SIGNS = ("etc/nv_tegra_release", "dev/nvidiactl")  # of a Jetson, and of the kernel's driver
_NVIDIA = "0x10de"


def require_gpu_libraries() -> None:
    """Call this before importing a module that imports tensorrt or pycuda."""
    version = _import("tensorrt", _GET_TENSORRT).__version__
    if tuple(int(part) for part in re.findall(r"\d+", version)) < _OLDEST_TENSORRT:
        raise BackendError(f"TensorRT {version} is too old. Install 10.3 (JetPack 6.1) or later.")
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


def has_nvidia_gpu() -> bool:
    """Even one that cannot be used yet."""
    return any((_ROOT / sign).exists() for sign in _SIGNS) or _has_card() or _has_cuda_driver()


def _has_card() -> bool:
    """The bus shows a card that has no driver."""
    vendors = _ROOT.glob("sys/bus/pci/devices/*/vendor")
    return any(vendor.read_text().strip() == _NVIDIA for vendor in vendors)


def _has_cuda_driver() -> bool:
    """Under WSL, or in a Jetson's container, it may be the only sign."""
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    return True
