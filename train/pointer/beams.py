"""Prints a model's beams as PyTorch finds them, to compare with Go's: python -m pointer.beams MODEL EXAMPLES."""

import json
import math
import sys
from pathlib import Path

from . import folder
from .examples import read_examples
from .search import WIDTH, Search


def main(model: Path, examples_file: Path) -> None:
    network, vocabulary = folder.load(model)
    header, examples = read_examples(examples_file)
    for example in examples:
        beams = [
            {
                "probability": math.exp(beam.score),
                "changes": [{"from": c.start, "to": c.end, "words": c.words} for c in beam.changes],
            }
            for beam in Search(network, vocabulary, example).run(WIDTH, header["output_tokens"])
        ]
        print(json.dumps(beams))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
