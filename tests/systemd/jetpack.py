"""Dresses a machine as a fresh Jetson: its release file, the test driver, and an apt source.

The packages have JetPack's names. They hold the TensorRT double and CUDA's real headers.
"""

import shlex

# The system's Python has no numpy, so the double is imported only when it is used.
_TENSORRT = """
import ctypes, sys
ctypes.CDLL("libnvdla_compiler.so")
def __getattr__(name):
    sys.path.append("/src/tests")
    from vision.backends.doubles import tensorrt_double
    return getattr(tensorrt_double, name)
"""

_PACKAGES = {
    "nvidia-l4t-core": "mkdir -p usr/lib; cp /gpu-tests/test-driver/libcuda.so.1 usr/lib",
    "nvidia-l4t-dla-compiler": (
        "mkdir -p usr/lib;"
        "cp /gpu-tests/*/oldest/hollow/libnvinfer.so.10 usr/lib/libnvdla_compiler.so"
    ),
    "python3-libnvinfer": (
        "mkdir -p usr/lib/python3/dist-packages/tensorrt; cd $_;"
        f"echo {shlex.quote(_TENSORRT)} >__init__.py"
    ),
    # The settings spare pycuda's build the 200 MB of cuRAND, and minutes of optimisation.
    "nvidia-cuda-dev": """
        mkdir -p etc usr/local/cuda/bin
        cp -R /gpu-tests/cuda/targets/x86_64-linux/{include,lib} usr/local/cuda
        touch usr/local/cuda/{include/curand.h,bin/nvcc}; chmod +x usr/local/cuda/bin/nvcc
        printf 'CUDA_ENABLE_CURAND = False\\nCXXFLAGS = ["-O0", "-g0"]\\n' >etc/aksetup-defaults.py
    """,
}


def dress_as_jetson(machine):
    for name, filling in _PACKAGES.items():
        control = f"Package: {name}\nVersion: 36.4.3\nArchitecture: all\nMaintainer: tests\n"
        machine.run(f"""
            mkdir -p /srv/jetpack/{name}/DEBIAN; cd /srv/jetpack
            echo '{control}Description: a stand-in' >{name}/DEBIAN/control
            (cd {name}; {filling})
            dpkg-deb -Znone --build {name}
            cat {name}/DEBIAN/control >>Packages
            printf 'Filename: ./%s\\nSize: %s\\nSHA256: %s\\n\\n' {name}.deb \\
                $(stat -c %s {name}.deb) $(sha256sum <{name}.deb | cut -c -64) >>Packages
        """)
    machine.run("""
        echo 'deb [trusted=yes] file:/srv/jetpack ./' >/etc/apt/sources.list.d/jetpack.list
        dpkg --install /srv/jetpack/nvidia-l4t-core.deb
    """)


def set_release(machine, major, revision):
    line = f"# R{major} (release), REVISION: {revision}, GCID: 1, BOARD: generic, EABI: aarch64"
    machine.path("/etc/nv_tegra_release").write_text(f"{line}\n# KERNEL_VARIANT: oot\n")
