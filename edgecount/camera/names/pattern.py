"""A user's own description of a camera's paths, such as `{well}/cam_{plane}_{frame}.png`."""

import re
from datetime import datetime
from typing import NamedTuple

from edgecount.errors import SettingsError

_PARTS = re.compile(r"(\{[^{}]*\}|\*)")
_TEXT = "[^/]+?"
_FIELDS = {"well": _TEXT, "slide": _TEXT, "time": _TEXT, "plane": _TEXT, "frame": "[0-9]{1,7}"}
_MOST_WILDCARDS = 4  # in one name; each multiplies the ways to match
_SAMPLE = datetime(2026, 3, 14, 15, 45).astimezone()


class Fields(NamedTuple):
    folder: str  # less the plane
    well: str  # as the file's name gives it
    slide: str
    plane: str
    name: str  # what is left to number the frame by


class Pattern:
    def __init__(self, text: str) -> None:
        self._text = text
        self._time_format: str | None = None
        parts = _PARTS.split(text.strip("/"))
        pieces = [(self._field if at % 2 else self._plain)(part) for at, part in enumerate(parts)]
        fields = [part.partition(":")[0].strip("{}").lower() for part in parts[1::2] if part != "*"]
        if not fields or len(set(fields)) < len(fields):
            raise self._refusal("must have a field such as {frame}, and none of them twice")
        expression = "".join(pieces)
        names = re.split(r"(?<!\^)/", expression)
        if any(name.count("[^/]") > _MOST_WILDCARDS for name in names):
            raise self._refusal(f"has over {_MOST_WILDCARDS} fields and stars in one name")
        self._expression = re.compile(rf"(?:^|(?<=/)){expression}(?:\.\w+)??$", re.IGNORECASE)

    def read(self, path: str) -> Fields | None:
        """None for a path whose end does not match."""
        if not (match := self._expression.search(path)):
            return None
        found = match.groupdict()
        stamp = found.get("time", "")
        if self._time_format:
            try:
                stamp = datetime.strptime(stamp, self._time_format).isoformat(timespec="seconds")
            except ValueError:
                return None
        *folders, name = path.split("/")
        depths = {field: path.count("/", 0, match.start(field)) for field in found}
        # A folder for each plane, slide or moment is no part of the embryo's name.
        for depth in {depth for field, depth in depths.items() if field != "well"} - {len(folders)}:
            folders[depth] = found["well"] if depths.get("well") == depth else ""
        if "well" in depths:
            # So is any other between the well's and the picture, such as one for each day.
            del folders[depths["well"] + 1 :]
        if "frame" in found or stamp:
            name = f"{stamp} frame {found.get('frame', '')}.{name.rpartition('.')[2]}"
        else:
            for start, end in sorted(map(match.span, found), reverse=True):
                path = path[:start] + path[end:]
            name = path.rpartition("/")[2]
        well = found["well"] if depths.get("well") == len(folders) else ""
        folder = "/".join(filter(None, folders)) or "."
        return Fields(folder, well, found.get("slide", ""), found.get("plane", ""), name)

    def _plain(self, text: str) -> str:
        if "{" in text or "}" in text:
            raise self._refusal("has a brace that is not closed")
        return re.escape(text)

    def _field(self, part: str) -> str:
        if part == "*":
            return "[^/]*?"
        field, _, layout = part[1:-1].partition(":")
        if (field := field.lower()) not in _FIELDS or (layout and field != "time"):
            known = ", ".join(f"{{{each}}}" for each in _FIELDS)
            raise self._refusal(f"has the unknown field {part}; the fields are {known}")
        if not layout:
            return f"(?P<{field}>{_FIELDS[field]})"
        try:
            read_back = datetime.strptime(_SAMPLE.strftime(layout), layout)
        except (ValueError, re.error):
            read_back = datetime.min
        if read_back.replace(tzinfo=None) != _SAMPLE.replace(tzinfo=None):
            raise self._refusal("needs a time from the year to the minute, as {time:%d%m%y-%H%M}")
        self._time_format = layout
        shape = (
            re.escape(text) if at % 2 == 0 else r"[-+:\w]{1,9}?" if text[1] in "aAbBpzZ" else r"\d+"
            for at, text in enumerate(re.split(r"((?:%[dfHIjmMSyY])+|%.)", layout))
        )
        return f"(?P<time>{''.join(shape)})"

    def _refusal(self, fault: str) -> SettingsError:
        return SettingsError(f"The pattern {self._text!r} {fault}. Correct the setting `pattern`.")
