"""A fresh Debian that boots under systemd in a container, and is thrown away afterwards."""

import os
import shlex
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from commands import wait_until

PROJECT = Path(__file__).parents[2]
FRESH_ROOT = os.environ.get("EDGECOUNT_FRESH_ROOT")
CAMERA = "/srv/camera 100%"
INSTALL = "/src/systemd/install.sh"

_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
_ENVIRONMENT = {
    "PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    "HOME": "/root",
    "LANG": "C.UTF-8",
    "PIP_CERT": _CERTIFICATES,
}


class Machine:
    def __init__(self, root, bound):
        self.root = root
        self._bound = {PROJECT: "/src", _CERTIFICATES: _CERTIFICATES} | bound

    def boot(self):
        self._cgroups = _own_cgroups(self.root.parent.name)
        joining = "".join(f"echo $$ >{group}/cgroup.procs; " for group in self._cgroups)
        self._container = subprocess.Popen(
            [
                *("sh", "-c", f'{joining}exec "$@"', "-"),
                *("systemd-nspawn", "--quiet", "--boot", "--register=no", "--keep-unit"),
                *("--console=passive", "--link-journal=no", "--resolv-conf=copy-host"),
                *(f"--directory={self.root}", f"--machine={self.root.parent.name}"),
                *(f"--bind-ro={outside}:{inside}" for outside, inside in self._bound.items()),
            ],
            stdout=subprocess.DEVNULL,
        )
        wait_until(self._has_booted)

    def shut_down(self):
        self._container.terminate()
        self._container.wait(120)
        for group in self._cgroups:
            for folder, *_ in os.walk(group, topdown=False):
                Path(folder).rmdir()

    def attempt(self, script, user=None):
        shell = ["bash", "-euo", "pipefail", "-c", script]
        login = ["runuser", "--login", user, "-c", f"umask 022; {shlex.join(shell)}"]
        return subprocess.run(
            ["nsenter", "--all", f"--target={self._init}", *(login if user else shell)],
            env=_ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=900,
        )

    def run(self, script, user=None):
        done = self.attempt(script, user)
        assert done.returncode == 0, done.stdout
        return done.stdout.strip()

    def refusal(self, script, user=None):
        done = self.attempt(script, user)
        assert done.returncode != 0, done.stdout
        return done.stdout

    def path(self, inside):
        return self.root / inside.lstrip("/")

    def service(self, name, unit="edgecount"):
        return self.run(f"systemctl show --value --property {name} {unit}")

    def film(self, folder, into=CAMERA):
        shutil.copytree(folder, self.path(into) / folder.name)
        self.run(f"chmod -R a+rX '{into}'")

    def wait_for_frames(self, count, user=None):
        counting = "edgecount export --table frames --format csv 2>/dev/null | tail -n +2 | wc -l"
        wait_until(lambda: self.attempt(counting, user).stdout.strip() == str(count))

    def _has_booted(self):
        assert self._container.poll() is None, "the container did not start"
        children = subprocess.run(
            ["pgrep", "--exact", "systemd", f"--parent={self._container.pid}"],
            capture_output=True,
            text=True,
        )
        self._init = children.stdout.strip()
        booted = "systemctl is-active --quiet multi-user.target"
        return self._init and self.attempt(booted).returncode == 0


@contextmanager
def fresh_machine(bound=None):
    """`bound` maps folders here to read-only places inside."""
    if not FRESH_ROOT:
        pytest.skip("tools/check_installer.sh runs these")
    with ExitStack() as undo:
        folder = Path(tempfile.mkdtemp(prefix="machine-", dir=Path(FRESH_ROOT).parent))
        folder = folder.rename(folder.with_name(folder.name.replace("_", "0")))  # a host name
        undo.callback(shutil.rmtree, folder)
        root, upper, work = (folder / name for name in ("root", "upper", "work"))
        for each in (root, upper, work):
            each.mkdir()
        layers = f"lowerdir={FRESH_ROOT},upperdir={upper},workdir={work}"
        subprocess.run(["mount", "-t", "overlay", "overlay", "-o", layers, root], check=True)
        undo.callback(subprocess.run, ["umount", root], check=True)
        for ours in Path("/etc/apt/apt.conf.d").glob("*"):  # They may name a proxy.
            with suppress(UnicodeDecodeError):
                if ours.read_text().startswith("Acquire::"):
                    shutil.copy(ours, root / "etc/apt/apt.conf.d")
        machine = Machine(root, bound or {})
        undo.callback(machine.shut_down)
        machine.boot()
        yield machine


def _own_cgroups(name):
    """systemd takes over the groups that it starts in, so they must not be ours."""
    top = Path("/sys/fs/cgroup")
    groups = [each / name for each in (top, top / "systemd", top / "unified")]
    groups = [group for group in groups if (group.parent / "cgroup.procs").exists()]
    for group in groups:
        group.mkdir()
    return groups
