"""Examples as tensors."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .examples import COMMENT, FRAME, PLACE, Change, Example
from .vocabulary import FROM_ID, START_ID, TO_ID, UNKNOWN_ID, Vocabulary

NOWHERE = -1


class Kind(IntEnum):
    """The decoder writes FROM TO WORD... for each change, then END."""

    START = 0
    FROM = 1
    TO = 2
    WORD = 3
    END = 4


class Step(NamedTuple):
    kind: Kind
    cut: int  # The position of the latest FROM or TO.
    read_id: int
    write_id: int = UNKNOWN_ID
    first_use: int = NOWHERE  # Where the input first has the word.


START = Step(Kind.START, 0, START_ID)
KIND, CUT, READ_ID, WRITE_ID, FIRST_USE = range(len(START))


def word_step(word: str, cut: int, example: Example, vocabulary: Vocabulary) -> Step:
    first_use = example.words.index(word) if word in example.words else NOWHERE
    return Step(Kind.WORD, cut, vocabulary.read_id(word), vocabulary.write_id(word), first_use)


def steps_of(changes: Sequence[Change], example: Example, vocabulary: Vocabulary) -> list[Step]:
    steps = [START]
    for change in changes:
        steps += [Step(Kind.FROM, change.start, FROM_ID), Step(Kind.TO, change.end, TO_ID)]
        steps += [word_step(word, change.end, example, vocabulary) for word in change.words]
    return [*steps, Step(Kind.END, steps[-1].cut, UNKNOWN_ID)]


class Encoded(NamedTuple):
    source: Tensor  # For each position: its word's id, its word's first use, its features.
    steps: Tensor


def encode(example: Example, vocabulary: Vocabulary) -> Encoded:
    first_uses: dict[str, int] = {}
    source = [
        [vocabulary.read_id(word), first_uses.setdefault(word, position), *features]
        for position, (word, features) in enumerate(zip(example.words, example.features, strict=True))
    ]
    return Encoded(torch.tensor(source), torch.tensor(steps_of(example.changes, example, vocabulary)))


@dataclass
class Batch:
    """Padded examples, the one with the most steps first. Masks are [example, position]."""

    words: Tensor
    first_uses: Tensor
    features: Tensor
    lengths: Tensor
    present: Tensor
    copyable: Tensor
    cuttable: Tensor
    steps: Tensor

    @classmethod
    def of(cls, examples: Sequence[Encoded], device: torch.device) -> "Batch":
        examples = sorted(examples, key=lambda example: -len(example.steps))
        source = pad_sequence([example.source for example in examples], batch_first=True).to(device)
        steps = pad_sequence([example.steps for example in examples], batch_first=True).to(device)
        lengths = torch.tensor([len(example.source) for example in examples], device=device)
        positions, features = torch.arange(source.shape[1], device=device), source[..., 2:]
        return cls(
            words=source[..., 0],
            first_uses=source[..., 1],
            features=features,
            lengths=lengths,
            present=positions < lengths[:, None],
            copyable=features[..., PLACE] != FRAME,
            cuttable=(features[..., PLACE] > COMMENT) | (positions == lengths[:, None] - 1),
            steps=steps,
        )

    def positions(self) -> Tensor:
        return torch.arange(self.words.shape[1], device=self.words.device)

    def uses(self, steps: Tensor) -> Tensor:
        """Returns [example, step, position]: where the input has the word that a step wrote."""
        is_word = steps[..., KIND, None] == Kind.WORD
        return is_word & self.copyable[:, None] & (self.first_uses[:, None] == steps[..., FIRST_USE, None])

    def hits(self, steps: Tensor) -> Tensor:
        """Returns uses, and for a FROM or TO step the position that it points at."""
        is_cut = (steps[..., KIND, None] == Kind.FROM) | (steps[..., KIND, None] == Kind.TO)
        return self.uses(steps) | is_cut & (self.positions() == steps[..., CUT, None])
