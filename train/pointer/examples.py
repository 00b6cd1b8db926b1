"""Reads what `reviewfix dataset tokens` writes."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

VERSION = 1

# Columns of Example.features, and values of the second.
ECHO, PLACE = 0, 1
FRAME, COMMENT = 0, 1


class InputError(Exception):
    """A fault in the user's files or flags."""


@dataclass(frozen=True)
class Change:
    start: int
    end: int
    words: tuple[str, ...]


@dataclass(frozen=True)
class Example:
    words: list[str]
    features: list[list[int]]
    changes: tuple[Change, ...]

    def words_of(self, *, comment: bool) -> list[str]:
        places = (features[PLACE] for features in self.features)
        pairs = zip(self.words, places, strict=True)
        return [word for word, place in pairs if place != FRAME and (place == COMMENT) == comment]

    def without_comment(self) -> "Example":
        """Returns what the export gives for the same record with an empty comment."""
        length = len(self.words_of(comment=True))
        features = [[0, *row[ECHO + 1 :]] for row in self.features if row[PLACE] != COMMENT]
        changes = (Change(c.start - length, c.end - length, c.words) for c in self.changes)
        return Example(self.words[:1] + self.words[1 + length :], features, tuple(changes))

    def apply(self, changes: tuple[Change, ...]) -> list[str]:
        """Returns the code's words after the changes."""
        pieces = [
            [word] if features[PLACE] > COMMENT else []
            for word, features in zip(self.words, self.features, strict=True)
        ]
        for change in reversed(changes):
            pieces[change.start : change.end] = [list(change.words)]
        return [word for piece in pieces for word in piece]


def read_examples(path: Path) -> tuple[dict[str, Any], list[Example]]:
    """Returns the file's first line, which says how it was made, and its examples."""
    header: dict[str, Any] = {}
    examples = []
    # Bytes, because json then follows a byte order mark, and only a line feed ends a line.
    for number, line in enumerate(path.read_bytes().split(b"\n"), 1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
            if header:
                changes = (Change(c["from"], c["to"], tuple(c["words"])) for c in fields["changes"])
                examples.append(Example(fields["words"], fields["features"], tuple(changes)))
            elif fields["tokenization"] and fields["version"] == VERSION:
                header = fields
            else:
                raise InputError(f"{path}: version {fields['version']} is not this trainer's, {VERSION}")
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path}:{number}: this is not what `reviewfix dataset tokens` writes") from error
    if not any(example.changes for example in examples):
        raise InputError(f"{path}: there is no example with a fix that the model can learn")
    return header, examples
