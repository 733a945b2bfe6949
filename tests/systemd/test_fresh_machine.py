"""One machine with no GPU, from before the installer to after the uninstaller. Order matters."""

import json
import time

import pytest
from commands import wait_until
from systemd.machine import CAMERA, INSTALL, fresh_machine

STATE = "/var/lib/edgecount"
METRICS = "/run/edgecount/edgecount.prom"


@pytest.fixture(scope="module")
def machine(dish):
    with fresh_machine() as machine:
        machine.film(dish / "well2")
        machine.run("useradd --create-home nurse; useradd --create-home visitor")
        yield machine


def timings(machine):
    return json.loads(machine.run("edgecount export --format json", "nurse"))


def in_sandbox(machine, command):
    pid = machine.service("MainPID")
    return f"nsenter --mount --target {pid} {command}"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Give the camera's folder"),
        ("/srv/typo", "There is no folder /srv/typo"),
        ("/srv /mnt", "Give one folder"),
        ("--fast /srv", "no option --fast"),
        ("/tmp", "cannot see /tmp"),
        ("/root", "cannot read /root"),
    ],
)
def test_bad_arguments_are_refused_in_one_line(machine, arguments, cause):
    (line,) = machine.refusal(f"{INSTALL} {arguments}").splitlines()
    assert cause in line
    assert not machine.path(STATE).exists()


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("/etc/systemd/system/edgecount.service", "[Service]"),
        ("/etc/edgecount.env", "EDGECOUNT_FOLDER=/frames"),
        ("/opt/edgecount/pyvenv.cfg", "home = /usr/bin"),
    ],
)
def test_an_installation_by_hand_is_left_to_release_0_3_0(machine, file, content):
    machine.run(f"mkdir -p $(dirname {file}); echo '{content}' >{file}")
    listing = "find /etc /opt /usr/local /var/cache /var/lib -printf '%p %C@\\n'"
    before = machine.run(listing)
    for arguments in ("", "/srv"):
        (line,) = machine.refusal(f"{INSTALL} {arguments}").splitlines()
        assert "release 0.3.0" in line
    assert machine.run(listing) == before
    machine.run(f"rm {file}")


def test_it_needs_root_and_the_machine_to_itself(machine):
    assert "Run it with sudo" in machine.refusal(f"{INSTALL} /srv", "visitor")
    locked = f"flock /run/edgecount-install.lock {INSTALL} /srv"
    assert "Another installer" in machine.refusal(locked)


def test_one_command_gives_a_running_service(machine):
    output = machine.run(f"umask 077; cd /srv; {INSTALL} 'camera 100%'")
    assert f"is following {CAMERA}," in output
    assert "Warning" not in output
    assert machine.service("ActiveState") == "active"
    machine.run("usermod --append --groups edgecount nurse")
    machine.wait_for_frames(41, "nurse")
    assert (
        machine.run("systemd-analyze verify /etc/systemd/system/edgecount*.{service,timer}") == ""
    )


def test_staff_work_while_it_runs_and_do_not_shut_it_out(machine, dish):
    machine.run("sed -i 's/^#interval/interval/' /etc/edgecount.toml; systemctl restart edgecount")
    wait_until(lambda: timings(machine)[0]["time_source"] == "interval")
    machine.run(
        "edgecount correct well2 t2 --frame 12 --by Nurse;"
        "edgecount set-start well2 --at '2025-01-01 08:00' --first-frame '2025-01-02 08:00';"
        "edgecount export --out report.pdf; edgecount backup",
        "nurse",
    )
    assert timings(machine)[0]["t2_frame"] == 12
    machine.film(dish / "well10")
    machine.wait_for_frames(82, "nurse")
    reading = f"grep -q well10 {STATE}/reports/index.html"
    wait_until(lambda: machine.attempt(reading, "nurse").returncode == 0)
    assert machine.service("NRestarts") == "0"


def test_nobody_else_can_read_anything(machine):
    for place in ("edgecount.db", "reports/index.html", "backups"):
        machine.run(f"test -r {STATE}/{place}", "nurse")
        assert "Permission denied" in machine.refusal(f"head {STATE}/{place}", "visitor")
    assert "Traceback" not in machine.refusal("edgecount export", "visitor")


def test_the_service_cannot_write_to_the_camera_or_hold_a_port(machine):
    # Even root cannot, so the folder's own permissions do not matter.
    assert "Read-only" in machine.refusal(in_sandbox(machine, f"touch '{CAMERA}/x'"))
    pid = machine.service("MainPID")
    status = machine.run(f"cat /proc/{pid}/status")
    assert "Seccomp:\t2" in status and "CapBnd:\t0000000000000000" in status
    links = machine.run(f"readlink /proc/{pid}/fd/* || true").split()
    sockets = {link[8:-1] for link in links if link.startswith("socket:")}
    assert sockets <= set(machine.run(f"cat /proc/{pid}/net/unix").split())


def test_the_timers_write_a_backup_and_the_metrics(machine):
    before = machine.run(f"ls {STATE}/backups").split()
    machine.run("systemctl start edgecount-backup")
    assert len(machine.run(f"ls {STATE}/backups").split()) == len(before) + 1
    machine.run(f"rm -f {METRICS}")
    wait_until(lambda: machine.attempt(f"test -e {METRICS}").returncode == 0, 70)
    metrics = machine.run(f"cat {METRICS}", "visitor")
    assert "edgecount_" in metrics and "well" not in metrics
    assert machine.service("NextElapseUSecRealtime", "edgecount-backup.timer")


def test_a_stopped_service_is_no_failure_of_the_metrics_and_staff_can_restore(machine):
    before = timings(machine)
    machine.run("systemctl stop edgecount")
    assert machine.service("Result") == "success"
    machine.run("systemctl start edgecount-metrics")
    assert machine.attempt("edgecount status --health", "nurse").returncode == 3
    machine.run("edgecount restore; edgecount export >/dev/null", "nurse")
    machine.run("systemctl start edgecount")
    assert timings(machine) == before


def test_the_watchdog_leaves_it_alone_until_it_hangs(machine):
    machine.run(
        "mkdir -p /run/systemd/system/edgecount.service.d; cd $_;"
        "printf '[Service]\\nWatchdogSec=10\\nRestartSec=1\\n' >quick.conf;"
        "systemctl daemon-reload; systemctl restart edgecount"
    )
    pid = machine.service("MainPID")
    time.sleep(15)
    assert machine.service("MainPID") == pid
    machine.run(f"kill -STOP {pid}")
    wait_until(lambda: machine.service("NRestarts") == "1")
    wait_until(lambda: machine.service("ActiveState") == "active")
    journal = machine.run("journalctl --unit edgecount")
    assert "Watchdog timeout" in journal and "most recent call first" in journal


def test_after_a_reboot_it_waits_for_a_share_that_is_mounted_late(machine, dish):
    machine.run(f"mv '{CAMERA}' /srv/share")
    machine.shut_down()
    machine.boot()
    assert machine.service("ActiveState") == "active"
    machine.run(
        f"cp -R /srv/share/well10 /srv/share/well11; mkdir '{CAMERA}';"
        f"mount --bind /srv/share '{CAMERA}'"
    )
    machine.wait_for_frames(123, "nurse")


def test_a_failed_upgrade_leaves_the_service_running(machine):
    pid = machine.service("MainPID")
    output = machine.refusal(f"PIP_NO_INDEX=1 {INSTALL}")
    assert "pip failed" in output and "left as it was" in output
    assert machine.service("MainPID") == pid
    assert len(machine.run("ls /opt/edgecount/releases").split()) == 1


def test_an_upgrade_keeps_settings_and_data_and_opens_a_new_place_for_reports(machine):
    before, release = timings(machine), machine.run("ls /opt/edgecount/releases")
    machine.run(
        """sed -i 's|^reports.*|reports = "/srv/our reports 5%" # ours|' /etc/edgecount.toml"""
    )
    settings = machine.run("cat /etc/edgecount.toml")
    # As release 0.3.0 leaves it, after upgrading an installation by hand.
    machine.path("/etc/edgecount.env").write_text("# Moved: EDGECOUNT_FOLDER=/frames\nOURS=1\n")
    machine.run(INSTALL)
    assert "OURS=1" in machine.run(f"cat /proc/{machine.service('MainPID')}/environ")
    assert machine.run("cat /etc/edgecount.toml") == settings
    assert timings(machine) == before
    (new_release,) = machine.run("ls /opt/edgecount/releases").split()
    assert new_release != release
    assert "well11" in machine.run(f"edgecount export --db {STATE}/backups/before-upgrade.db")
    wait_until(machine.path("/srv/our reports 5%/index.html").exists)
    machine.refusal("ls '/srv/our reports 5%'", "visitor")


def test_the_copy_from_before_an_upgrade_can_be_put_back(machine):
    before = timings(machine)
    machine.run("edgecount label well2 Later; systemctl stop edgecount")
    machine.run(
        f"cd {STATE}; mkdir newer; mv edgecount.db* newer;"
        "cp backups/before-upgrade.db edgecount.db",
        "nurse",
    )
    machine.run("systemctl start edgecount")
    assert timings(machine) == before
    assert "(log)" not in machine.attempt("edgecount status --health").stdout


def test_removing_it_keeps_the_log_and_installing_again_carries_on(machine):
    before = timings(machine)
    machine.run("/opt/edgecount/uninstall.sh; /src/systemd/uninstall.sh")
    places = "/etc/systemd /opt /usr/local /var/cache /var/lib/systemd"
    assert machine.run(f"find {places} -name '*edgecount*'") == ""
    assert machine.run("systemctl list-units --all --no-legend 'edgecount*'") == ""
    machine.run(INSTALL)
    assert timings(machine) == before
