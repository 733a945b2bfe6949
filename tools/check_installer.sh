#!/usr/bin/env bash
# Runs systemd/install.sh for real, in containers that boot a fresh Debian under systemd.
# Needs root, debootstrap, systemd-container and the network. It writes only in FOLDER and /tmp.
#
#   tools/check_installer.sh FOLDER [DEBIAN_RELEASE [PYTEST_ARGUMENT...]]
set -euo pipefail
if [ $# -lt 1 ]; then
    echo "usage: $0 FOLDER [DEBIAN_RELEASE [PYTEST_ARGUMENT...]]" >&2
    exit 2
fi
folder=$(realpath --canonicalize-missing "$1")
release=${2:-bookworm}
cd "$(dirname "$0")/.."

if [ ! -d "$folder/$release" ]; then
    rm -rf "$folder/partial"
    mkdir -p "$folder"
    debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,ca-certificates,sudo \
        "$release" "$folder/partial" >"$folder/debootstrap.log"
    mv "$folder/partial" "$folder/$release"
fi
[ -x .venv/bin/pytest ] || tools/test.sh --version
export EDGECOUNT_GPU_TEST_DIR=${EDGECOUNT_GPU_TEST_DIR:-$folder/gpu-tests}
tools/setup_gpu_tests.sh .venv/bin/python "$EDGECOUNT_GPU_TEST_DIR"
# In a mount namespace of its own, so that no mount outlives a run that is killed.
EDGECOUNT_FRESH_ROOT=$folder/$release unshare --mount sh -ec '
    mkdir -p /run/systemd/nspawn
    mount -t tmpfs tmpfs /run/systemd/nspawn
    exec .venv/bin/pytest tests/systemd "$@"' - "${@:3}"
