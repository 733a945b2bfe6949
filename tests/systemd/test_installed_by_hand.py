"""Upgrading a machine on which the unit was copied by hand, with settings in edgecount.env."""

import json
import subprocess

from systemd.machine import INSTALL, PROJECT, fresh_machine

# The last commit that had no installer, and the steps that its docs gave.
LAST_BY_HAND = "3b03155"
BY_HAND = """
groupadd --system --force render
mkdir /root/clone; cd /root/clone; tar -xf /root/old.tar
apt-get update -qq; apt-get install -qq --yes --no-install-recommends python3-venv
python3 -m venv --system-site-packages /opt/edgecount
/opt/edgecount/bin/pip install --quiet .
ln -s /opt/edgecount/bin/edgecount /usr/local/bin/
useradd --system --user-group --home-dir /var/lib/edgecount edgecount
cp systemd/edgecount.service /etc/systemd/system/
cp systemd/edgecount.env /etc/
printf 'EDGECOUNT_INTERVAL=15\\nTZ=Asia/Tokyo\\n' >>/etc/edgecount.env
echo 'gap_hours = 30 # ours' >/etc/edgecount.toml
systemctl enable --now edgecount
"""


def test_it_keeps_its_settings_and_its_log(dish, batch_result):
    with fresh_machine() as machine:
        machine.film(dish / "well2", "/frames")
        archive = f"--output={machine.path('/root/old.tar')}"
        subprocess.run(["git", "archive", archive, LAST_BY_HAND], cwd=PROJECT, check=True)
        machine.run(BY_HAND)
        machine.wait_for_frames(41)
        machine.run("edgecount label well2 Ours")

        machine.run(INSTALL)
        assert machine.service("Type") == "notify"
        machine.film(dish / "well10", "/frames")
        machine.wait_for_frames(82)
        rows = json.loads(machine.run("edgecount export --format json"))
        assert [row["t2"] for row in rows] == [row["t2"] for row in batch_result[0]]
        assert rows[0]["label"] == "Ours"

        settings = machine.run("cat /etc/edgecount.toml").splitlines()
        assert {"gap_hours = 30 # ours", 'folder = "/frames"', 'interval = "15"'} <= set(settings)
        variables = machine.run(f"tr '\\0' '\\n' </proc/{machine.service('MainPID')}/environ")
        assert "TZ=Asia/Tokyo" in variables and "EDGECOUNT_FOLDER" not in variables
        assert not machine.path("/opt/edgecount/lib").exists()
        assert machine.path("/etc/systemd/system/edgecount.service.previous").exists()
