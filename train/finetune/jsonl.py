"""Reads JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any


class InputError(Exception):
    """A fault in what the user gave. The message says where, and what to do."""


def objects(name: str, lines: Iterable[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yields each object of JSON Lines with its place."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line)
        except ValueError as error:
            raise InputError(f"{name}:{number}: not JSON ({error}); give JSON Lines") from error
        if not isinstance(value, dict):
            raise InputError(f"{name}:{number}: not a JSON object; give JSON Lines, one object a line")
        yield f"{name}:{number}", value


def read_objects(file: Path) -> list[tuple[str, dict[str, Any]]]:
    try:
        text = file.read_bytes()
        found = list(objects(str(file), text.decode(json.detect_encoding(text)).split("\n")))
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot read {file}: {error}") from error
    if not found:
        raise InputError(f"{file} is empty")
    return found
