"""Mistakes in the inputs, gathered so that one run reports them all."""

import re
from dataclasses import dataclass
from pathlib import Path

from warehouse.errors import UserError

SHOWN = 20
# Anything that could be an ID number, a mobile number or an e-mail address stays out of logs.
_PERSONAL = re.compile(r"\d{17}[\dXx]|(?<![\d.])1[3-9]\d{9}(?!\d)|[\w.+-]+@[\w-]+\.\w+")


class BadValue(Exception):
    """Raised by a cell's parser. The text follows the quoted value: "is not a number."."""


class BadFile(Exception):
    """Raised when nothing more of a file or sheet can be read."""


@dataclass(frozen=True)
class Problem:
    file: str
    message: str
    row: int | None = None
    column: str | None = None
    value: str | None = None
    more_rows: int = 0

    def __str__(self) -> str:
        place = self.file + (f", row {self.row}" if self.row else "")
        place += f", column {self.column}" if self.column else ""
        value = "" if self.value is None else f'"{_masked(self.value)[:60]}" '
        more = f" (and {count(self.more_rows, 'more row')})" if self.more_rows else ""
        return f"{place}: {value}{self.message}{more}"


def _masked(value: str) -> str:
    return _PERSONAL.sub(lambda match: "*" * len(match[0]), value)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def raise_if_any(problems: list[Problem], long_list: Path) -> None:
    """Fails with the first problems, and writes all of them to `long_list` if there are more."""
    long_list.unlink(missing_ok=True)
    lines = list(dict.fromkeys(map(str, problems)))
    if not lines:
        return
    shown = [f"{count(len(lines), 'problem')} in the inputs:", *lines[:SHOWN]]
    if len(lines) > SHOWN:
        long_list.parent.mkdir(mode=0o700, exist_ok=True)
        long_list.write_text("\n".join(lines) + "\n", "utf-8")
        shown.append(f"The other {len(lines) - SHOWN:,} are in {long_list}")
    raise UserError("\n".join(shown))
