"""Reads the code back out of a prompt of p1 to p7, whose wording never changes."""

import re

COMMENT = "//<Comment>"
CODE = re.compile(r"^<Buggy Code>\n(?P<code>.*)\n<Fixed Code>\n?\Z", re.DOTALL | re.MULTILINE)
RANGE = re.compile(r"^\[FIX_START\]\n(?P<code>.*)\n\[FIX_END\]$", re.DOTALL | re.MULTILINE)
HINT = re.compile(r"//<Comment>|\[(BUG_LOCATION|FIX_START|FIX_END)\]")


def copies(prompt: str) -> list[str]:
    """The answers that would change nothing: the fix range, if there is one, and all the code."""
    found = [match["code"] for pattern in (RANGE, CODE) if (match := pattern.search(prompt))]
    return ["\n".join(line for line in code.split("\n") if not HINT.match(line)) for code in found]
