"""What the upgrade from format 5 cannot say in SQL. That format kept flags as sentences.

Its words are frozen in a file of their own, so that today's can change.
"""

import json
import re
import sqlite3
from pathlib import Path

from edgecount.settings import machine_zone

_WORDS = json.loads(Path(__file__).with_name("format-5-words.json").read_bytes())
_REASON_CODES = {words: code for code, words in _WORDS["reasons"].items()}
_NUMBERS = ("frame", "first", "last", "frames", "cells", "hours", "minutes", "interval")
_FIELDS = {"event": "t[0-9]", **dict.fromkeys(_NUMBERS, "[-+.e0-9]+")}


def add_functions(connection: sqlite3.Connection) -> None:
    connection.create_function("reason_code", 1, _reason_code)
    connection.create_function("coded_flags", -1, _coded_flags)
    connection.create_function("is_named_by_well", 3, _is_named_by_well)
    connection.create_function("machine_zone", 0, machine_zone)
    connection.create_function("item", 3, lambda rows, row, column: json.loads(rows)[row][column])


def _reason_code(words: str) -> str:
    return str(_REASON_CODES.get(words, words))


def _coded_flags(doubts: str, findings: str = "[]") -> str:
    sentences = [*json.loads(doubts), *(text for _, text in json.loads(findings))]
    return json.dumps(list(map(_coded, sentences)))


def _coded(sentence: str) -> tuple[str, dict[str, object]]:
    """The last pattern fits any sentence."""
    code, match = next((code, m) for code, each in _PATTERNS if (m := each.fullmatch(sentence)))
    details = match.groupdict()
    details |= {name: json.loads(details[name]) for name in details.keys() & _NUMBERS}
    return code, details | {name: _reason_code(match[name]) for name in details.keys() & {"reason"}}


def _pattern(words: str) -> re.Pattern[str]:
    parts = re.split(r"\{(\w+)\}", words)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = (f"(?P<{name}>{_FIELDS.get(name, '.*?')})" for name in parts[1::2])
    return re.compile("".join(parts), re.DOTALL)


def _is_named_by_well(name: str, folder: str, well: str) -> bool:
    begins = "[^/]*" if folder == "." else re.escape(folder)
    return bool(re.fullmatch(rf"{begins}/{re.escape(well)}(#[0-9]+)?", name, re.IGNORECASE))


_PATTERNS = [(code, _pattern(words)) for code, words in _WORDS["flags"].items()]
