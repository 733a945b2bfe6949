"""The installer's GPU path: the real pycuda, compiled there, on stand-ins for JetPack."""

import pytest
from systemd.jetpack import dress_as_jetson, set_release
from systemd.machine import CAMERA, INSTALL, fresh_machine
from vision.backends.child import GPU_TEST_DIR


@pytest.fixture(scope="module")
def machine(dish):
    with fresh_machine({GPU_TEST_DIR: "/gpu-tests"}) as machine:
        dress_as_jetson(machine)
        machine.film(dish / "well2")
        yield machine


def backends(machine):
    return machine.run("edgecount export --table frames --format json | grep -o 'backend.*' | uniq")


def test_jetpack_6_0_is_refused(machine):
    set_release(machine, 36, "3.0")
    assert "36.3.0 is too old" in machine.refusal(f"{INSTALL} '{CAMERA}'")


def test_the_service_runs_the_engine_that_the_installer_built(machine):
    set_release(machine, 36, "4.3")
    machine.run(f"{INSTALL} '{CAMERA}'")
    machine.wait_for_frames(41)
    assert "tensorrt" in backends(machine) and "cpu" not in backends(machine)
    assert "Building" not in machine.run("journalctl --unit edgecount")
    machine.run("systemctl stop edgecount")
    assert machine.service("Result") == "success"


def test_the_service_can_build_an_engine_inside_its_sandbox(machine):
    machine.run("rm /var/cache/edgecount/*.engine; systemctl start edgecount")
    assert "Building" in machine.run("journalctl --unit edgecount")
    machine.run("ls /var/cache/edgecount/*.engine /var/cache/edgecount/*.timings")


def test_a_gpu_that_only_the_service_cannot_reach_is_reported(machine):
    machine.run(
        "printf '[Service]\\nInaccessiblePaths=/usr/lib/libcuda.so.1\\n'"
        ">/etc/systemd/system/edgecount.service.d/hide.conf"
    )
    assert "running, but on the CPU" in machine.refusal(INSTALL)


def test_an_upgrade_stops_if_the_gpu_does_not_work(machine):
    pid = machine.service("MainPID")
    machine.run("cp --remove-destination /gpu-tests/stub-driver/libcuda.so.1 /usr/lib")
    output = machine.refusal(INSTALL)
    assert "stub, not a driver" in output and "give --cpu" in output
    assert machine.service("MainPID") == pid
