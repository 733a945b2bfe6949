"""Holds the manual to the code: its links, what its reference names, and its examples."""

import csv
import inspect
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
import typer
from commands import COMMAND

import edgecount
from edgecount import settings
from edgecount.cli.app import app
from edgecount.domain.events import EVENTS
from edgecount.domain.flags import TOPICS
from edgecount.domain.pictures import Status
from edgecount.domain.results import EmbryoResult, EventResult
from edgecount.domain.timelines import State
from edgecount.report.view import FRAMES_COLUMNS
from edgecount.service.health.assess import CHECKS

PROJECT = Path(__file__).parents[2]
PAGES = [*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md"), PROJECT / "engines/README.md"]
README, GUIDE = PROJECT / "README.md", PROJECT / "docs/guide.md"
REFERENCE = PROJECT / "docs/reference.md"
COMMANDS = typer.main.get_command(app).commands


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def section(heading, page=REFERENCE):
    """From a heading to the next one of any level."""
    found = re.search(rf"(?ms)^#+ {re.escape(heading)}\n(.*?)(?=^#+ |\Z)", page.read_text())
    assert found, f"{page.name} has no heading {heading!r}"
    return found[1]


def rows(text):
    """The cells of its tables, less their headers."""
    lines = re.findall(r"(?m)^\|(?!---)(.*)\|$(?!\n\|---)", text)
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)] for line in lines]


def names(text):
    """Those in backticks. Of a call, it takes the function's."""
    return [each.partition("(")[0] for each in re.findall(r"`([^`\n]+)`", text)]


def listed(heading, page=REFERENCE):
    """The names in the first column of a section's tables."""
    return [name for row in rows(section(heading, page)) for name in names(row[0])]


def blocks(page, language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())
    assert found, f"{page.name} has no {language} example"
    return found


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: str(page.relative_to(PROJECT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_page_that_the_scripts_name_exists():
    scripts = [*PROJECT.glob("systemd/*.*"), *PROJECT.glob("tools/*.sh")]
    pages = {page for each in scripts for page in re.findall(r"docs/[\w-]+\.md", each.read_text())}
    assert pages and pages <= {str(each.relative_to(PROJECT)) for each in PAGES}


@pytest.mark.parametrize("command", COMMANDS)
def test_the_reference_has_every_command_with_its_options(command):
    options = {x for each in COMMANDS[command].params for x in each.opts if x.startswith("--")}
    shared = {"--config", *map(settings.option_of, settings.SPECS)}
    assert options - shared <= set(re.findall(r"--[a-z][a-z-]*", section(command))) <= options


def test_the_reference_has_every_setting_with_its_default(monkeypatch, tmp_path):
    written = {names(row[0])[0]: row[1] for row in rows(section("Settings"))}
    assert written.keys() == settings.SPECS.keys()

    service_log = settings.SERVICE_FOLDER / "edgecount.db"
    monkeypatch.setattr(settings, "SERVICE_FOLDER", tmp_path / "not-installed")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    defaults = settings.Settings()
    assert [Path(x).expanduser() for x in names(written.pop("db"))] == [service_log, defaults.db]
    for key, text in written.items():
        default = getattr(defaults, key)
        assert text == ("none" if default in (None, ()) else f"`{str(default).lower()}`"), key


def test_the_reference_has_every_column():
    row = EmbryoResult(1, "e", events={"t2": EventResult("t2", "not-reached")}).as_row()
    assert set(listed("Timings")) == set(row)
    assert set(listed("Frames")) == set(FRAMES_COLUMNS)


def test_the_reference_has_every_flag_code_under_its_topic():
    written, topic = {}, None
    for topics, codes, _ in rows(section("Flags")):
        topic = names(topics)[0] if topics else topic
        written |= dict.fromkeys(names(codes), topic)
    assert written == {code: topic.value for code, topic in TOPICS.items()}


def test_the_reference_has_every_event_in_order_and_every_status():
    assert listed("Events") == [each.name for each in EVENTS]
    assert set(listed("Picture statuses")) == {each.value for each in Status}


def test_the_appliances_page_has_every_health_check():
    assert set(listed("Monitoring", PROJECT / "docs/appliance.md")) == set(CHECKS)


def test_the_reference_has_every_public_name():
    assert set(edgecount.__all__) <= set(names(section("Python") + section("Results")))
    assert {*listed("Python"), *listed("Results")} <= set(edgecount.__all__)
    assert set(get_args(State)) <= set(names(section("Results")))


def test_the_reference_has_every_method_of_a_log_with_arguments_that_it_takes():
    assert set(listed("Log")) == {name for name in dir(edgecount.Log) if not name.startswith("_")}
    for method, arguments in re.findall(r"`(\w+)\(([^`]+)\)`", section("Log")):
        written = {each.strip(" *").partition("=")[0] for each in arguments.split(",")}
        assert written <= inspect.signature(getattr(edgecount.Log, method)).parameters.keys()


def test_the_guide_and_the_python_examples_run_as_written(tmp_path):
    def output(*command):
        options = {"capture_output": True, "text": True, "timeout": 300}
        result = subprocess.run(command, cwd=tmp_path, env=os.environ | {"TZ": "UTC"}, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    program = f'edgecount() {{ {shlex.join(COMMAND)} "$@"; }}\n'
    printed = output("bash", "-euo", "pipefail", "-c", program + "".join(blocks(GUIDE, "sh")))
    for page in GUIDE, README, REFERENCE:
        printed += "".join(output(sys.executable, "-c", each) for each in blocks(page, "python"))

    for shown in blocks(GUIDE, "text"):
        assert shown in printed
    _, second = csv.DictReader((tmp_path / "times.csv").read_text().splitlines())
    claim = f"`t8` is {second['t8']}, and `t8_auto` keeps the model's own {second['t8_auto']}."
    assert claim in " ".join(GUIDE.read_text().split())
