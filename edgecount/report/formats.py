"""Writes a table as CSV or JSON, a row at a time."""

import csv
import json
from typing import TextIO

from edgecount.report.tables import Table

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(table: Table, out: TextIO) -> None:
    writer = csv.writer(out)
    writer.writerow(table.columns)
    writer.writerows([_cell(row[column]) for column in table.columns] for row in table.rows)


def write_json(table: Table, out: TextIO) -> None:
    out.write("[")
    for index, row in enumerate(table.rows):
        out.write(f"{',' if index else ''}\n  {json.dumps(row, ensure_ascii=False)}")
    out.write("\n]\n")


def _cell(value: object) -> object:
    if isinstance(value, list):
        return " ".join(value)
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"  # A spreadsheet would otherwise run it.
    return value
