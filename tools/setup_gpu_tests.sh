#!/usr/bin/env bash
# Installs what tests/vision/backends needs to test the GPU code on x86-64 Linux with no GPU.
# Nothing goes into PYTHON's environment. Needs micromamba, g++ and binutils.
#
#   tools/setup_gpu_tests.sh PYTHON FOLDER [CUDA_VERSION]
#   EDGECOUNT_GPU_TEST_DIR=FOLDER pytest tests/vision/backends
set -euo pipefail

if [ $# -lt 2 ] || [ $# -gt 3 ]; then
    echo "usage: $0 PYTHON FOLDER [CUDA_VERSION]" >&2
    exit 2
fi
python=$(realpath --no-symlinks "$(command -v "$1")")
driver_source=$(realpath "$(dirname "$0")/../tests/vision/backends/doubles/libcuda.c")
cuda_version=${3:-12.9}
mkdir -p "$2"
root=$(realpath "$2")
exec 9>"$root/.lock"
flock 9
# Compiled modules fit one Python version, so several versions can share FOLDER.
packages=$root/$("$python" -c 'import sys; print(sys.implementation.cache_tag)')
cuda=$root/cuda/targets/x86_64-linux
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# once FOLDER FUNCTION ARGUMENT...: fills FOLDER unless the same step has already finished there.
once() {
    local folder=$1 recipe
    shift
    recipe="$* $(declare -f "$1")"
    [ "$(cat "$folder/.done" 2>/dev/null)" = "$recipe" ] && return
    echo "$*"
    rm -rf "$folder"
    "$1" "$folder" "${@:2}"
    echo "$recipe" >"$folder/.done"
}

pip() { "$python" -m pip --quiet --disable-pip-version-check "$@"; }

# The headers, and the stub libcuda that programs link against.
install_cuda() {
    micromamba create --quiet --yes --prefix "$1" --override-channels -c conda-forge --no-deps \
        "cuda-driver-dev_linux-64=$2" "cuda-cudart-dev_linux-64=$2" "cuda-profiler-api=$2"
}

# The tensorrt-rtx package itself is a source package that only fetches these two wheels.
install_tensorrt_rtx() {
    pip install --only-binary=:all: --no-deps --target "$1" \
        "tensorrt-rtx-cu13-libs==$2" "tensorrt-rtx-cu13-bindings==$2"
}

# TensorRT's own bindings, their type stubs, and hollow libraries that let them be imported.
install_bindings() {
    local module=$1/tensorrt_bindings/tensorrt.so library
    pip install --only-binary=:all: --no-deps --target "$1" "$2" "pybind11-stubgen==$3"
    mkdir "$1/hollow"
    # Each function returns null, as TensorRT's do when it cannot start.
    nm --dynamic --undefined-only "$module" |
        awk '$2 ~ /^(create|get|init)[A-Z][A-Za-z_]*$/ { print "void *" $2 "(void) { return 0; }" }' \
            >"$work/hollow.c"
    for library in $(objdump -p "$module" | awk '$1 == "NEEDED" && $2 ~ /^libnv/ { print $2 }'); do
        gcc -shared -fPIC -o "$1/hollow/$library" "$work/hollow.c"
    done
    PYTHONPATH=$1 LD_LIBRARY_PATH=$1/hollow "$python" -m pybind11_stubgen --ignore-all-errors \
        --output-dir "$1/generated" tensorrt_bindings.tensorrt
}

# Its third argument, the CUDA version, is there so that another version compiles it again.
install_pycuda() {
    pip download --no-deps --no-binary=pycuda --dest "$work" "pycuda==$2"
    tar -xf "$work/pycuda-$2.tar.gz" -C "$work"
    # Without optimisation it compiles several times faster.
    cat >"$work/pycuda-$2/siteconf.py" <<SETTINGS
CUDA_ROOT = "$cuda"
CUDADRV_LIB_DIR = ["$cuda/lib/stubs"]
CUDA_ENABLE_CURAND = False
CXXFLAGS = ["-O0", "-g0", "-w"]
SETTINGS
    # pycuda.driver needs only numpy, which edgecount has.
    pip install --no-deps --target "$1" "$work/pycuda-$2"
}

once "$root/cuda" install_cuda "$cuda_version"
once "$packages/tensorrt-rtx" install_tensorrt_rtx 1.7.1.116
# The oldest release that edgecount accepts, which is JetPack 6.1's, and the newest.
once "$packages/oldest" install_bindings tensorrt-cu12-bindings==10.3.0 3.0.0
once "$packages/newest" install_bindings tensorrt-cu13-bindings==11.4.0.106 3.0.0
once "$packages/pycuda" install_pycuda 2026.1 "$cuda_version"

mkdir -p "$root/stub-driver" "$root/test-driver"
cp "$cuda/lib/stubs/libcuda.so" "$root/stub-driver/libcuda.so.1"

# pycuda loads only if every function it names exists. Those that the test driver leaves out fail.
nm --dynamic --undefined-only "$packages"/pycuda/pycuda/_driver*.so |
    awk '$2 ~ /^cu[A-Z]/ { print "__attribute__((weak)) int " $2 "(void) { return 801; }" }' \
        >"$work/unsupported.c"
gcc -shared -fPIC -Wall -Wl,-soname,libcuda.so.1 -I "$cuda/include" \
    -o "$root/test-driver/libcuda.so.1" "$driver_source" "$work/unsupported.c"
