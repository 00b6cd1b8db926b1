"""Keeps the examples that a small model can learn from, and cuts them down. It is for tuning on a CPU."""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from .examples import example_of
from .jsonl import InputError, read_objects
from .marked import CODE, COMMENT, RANGE, copies

CONTEXT_LINES = 2
MOST_NEW_WORDS = 2
LONGEST = 800
# The instruction never changes and is a quarter of a short example, so only one example in so many keeps it.
INSTRUCTED = 8
WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*")


def words(text: str) -> set[str]:
    return {word.lower() for word in WORD.findall(text)}


def comment_of(prompt: str) -> str:
    return " ".join(line.removeprefix(COMMENT).strip() for line in prompt.split("\n") if line.startswith(COMMENT))


def shorten(prompt: str, answer: str) -> str | None:
    """Gives the shorter prompt, unless the fix only changes layout, or brings words that the prompt lacks."""
    code, marked = CODE.search(prompt), RANGE.search(prompt)
    if not code or not marked or "".join(answer.split()) == "".join(copies(prompt)[0].split()):
        return None
    above = prompt[code.start("code") : marked.start()].splitlines(keepends=True)[-CONTEXT_LINES:]
    below = prompt[marked.end() : code.end("code")].split("\n")[: CONTEXT_LINES + 1]
    short = "".join([prompt[: code.start("code")], *above, marked[0], "\n".join(below), prompt[code.end("code") :]])
    is_guessable = len(words(answer) - words(short)) <= MOST_NEW_WORDS
    return short if is_guessable and len(short) + len(answer) <= LONGEST else None


def read_completions(file: Path) -> list[tuple[str, str]]:
    examples = [example_of(place, value) for place, value in read_objects(file)]
    found = [(each.prompt, each.answer) for each in examples if isinstance(each.prompt, str)]
    if len(found) < len(examples) or not any("Reply with only those lines" in prompt for prompt, _ in found):
        raise InputError(f"{file}: export it with --format completion --answer range")
    return found


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m finetune.shorten", description=__doc__)
    parser.add_argument("export", type=Path, help="from `reviewfix dataset export --format completion --answer range`")
    parser.add_argument("--without", type=Path, help="a data set, such as a test set, whose comments are left out")
    arguments = parser.parse_args(argv)
    try:
        examples = read_completions(arguments.export)
        kept_back = read_objects(arguments.without) if arguments.without else []
    except InputError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2
    taken = {" ".join(str(record.get("comment")).split()) for _, record in kept_back}
    for number, (prompt, answer) in enumerate(examples):
        if comment_of(prompt) not in taken and (short := shorten(prompt, answer)):
            shown = short.partition("\n")[2] if number % INSTRUCTED else short
            print(json.dumps({"prompt": shown, "completion": answer}))
    return 0


if __name__ == "__main__":
    sys.exit(main())
