"""Prints the CodeBLEU of the answers that `reviewfix eval --answers` saved, for each language."""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from codebleu import calc_codebleu

from .jsonl import InputError, read_objects

# Those whose grammars are installed.
LANGUAGES = ("go", "java", "python")


def by_language(file: Path) -> dict[str, list[dict[str, Any]]]:
    groups = defaultdict(list)
    for place, record in read_objects(file):
        match record:
            case {"language": str(language), "before": str(), "after": str(), "candidates": [] | [str(), *_]}:
                groups[language.lower()].append(record)
            case _:
                raise InputError(f"{place}: not a record with candidates; save answers with `reviewfix eval --answers`")
    return groups


def score(records: list[dict[str, Any]], language: str, raw: bool) -> dict[str, float]:
    """Without an answer the code stays as it is. Most of a fix is the old code, so that alone scores high."""

    def codebleu(answers: list[str]) -> float:
        return round(float(calc_codebleu([record["after"] for record in records], answers, language)["codebleu"]), 4)

    answers = [record.get("raw", "") if raw else [*record["candidates"], record["before"]][0] for record in records]
    unchanged = [record["before"] for record in records]
    return {"count": len(records), "codebleu": codebleu(answers), "unchanged_code": codebleu(unchanged)}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m finetune.score", description=__doc__)
    parser.add_argument("answers", type=Path, help="saved answers, or any data set with candidates")
    parser.add_argument("--raw", action="store_true", help="score the text as the model wrote it, not the fixed code")
    arguments = parser.parse_args(argv)
    try:
        groups = by_language(arguments.answers)
    except InputError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2
    if others := sorted(groups.keys() - LANGUAGES):
        print(f"{parser.prog}: left out {', '.join(others)}; it scores {', '.join(LANGUAGES)}", file=sys.stderr)
    print(json.dumps({name: score(groups[name], name, arguments.raw) for name in LANGUAGES if name in groups}))
    return 0


if __name__ == "__main__":
    sys.exit(main())
