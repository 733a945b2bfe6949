"""Finds out whether this machine has an NVIDIA GPU, even one that cannot be used yet."""

import ctypes
from pathlib import Path

_ROOT = Path("/")
_SIGNS = ("etc/nv_tegra_release", "dev/nvidiactl")  # of a Jetson, and of the kernel's driver
_NVIDIA = "0x10de"


def has_nvidia_gpu() -> bool:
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
