"""Beam search, as in internal/pointer/search.go, and the choice of a confidence threshold."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from .batch import START, Batch, Kind, Step, encode, word_step
from .examples import Change, Example
from .network import MASKED, Network, State
from .vocabulary import FROM_ID, RESERVED, TO_ID, UNKNOWN_ID, Vocabulary

WIDTH = 10
# The search gives up on fixes that are less likely than this.
LEAST_PROBABILITY = 1e-9
# A threshold is never lower than this, nor chosen from fewer answers.
LOWEST_THRESHOLD, FEWEST_ANSWERS = 0.1, 10


@dataclass(frozen=True)
class Beam:
    score: float = 0
    changes: tuple[Change, ...] = ()
    last: Step = START
    before_last: Step = START

    def then(self, step: Step, word: str, score: float) -> "Beam":
        changes = self.changes
        if step.kind == Kind.FROM:
            changes = (*changes, Change(step.cut, step.cut, ()))
        elif step.kind == Kind.TO:
            changes = (*changes[:-1], replace(changes[-1], end=step.cut))
        elif step.kind == Kind.WORD:
            changes = (*changes[:-1], replace(changes[-1], words=(*changes[-1].words, word)))
        return Beam(score, changes, step, self.last)


class Search:
    def __init__(self, network: Network, vocabulary: Vocabulary, example: Example) -> None:
        self.network, self.vocabulary, self.example = network, vocabulary, example
        self.batch = Batch.of([encode(example, vocabulary)], network.words.weight.device)
        self.memory, self.first_state = network.encode(self.batch)
        # The words that can be written: the code vocabulary's, then the input's others.
        self.words = list(dict.fromkeys(vocabulary.words[: vocabulary.writable] + example.words))
        columns = {word: column for column, word in enumerate(self.words)}
        self.columns = self.batch.words.new_tensor([columns[word] for word in example.words])

    def run(self, width: int, max_steps: int, least: float = LEAST_PROBABILITY) -> list[Beam]:
        """Returns the likeliest distinct fixes, best first."""
        live, state, floor = [Beam()], self.first_state, math.log(least)
        found: list[Beam] = []
        seen = {tuple(self.example.apply(()))}
        for _ in range(max_steps):
            scores, state = self.expand(live, state)
            parents, survivors, places = [], [], width
            for parent, beam in self.ranked(live, scores, 2 * width):
                if places == 0 or beam.score < floor:
                    break
                if beam.last.kind != Kind.END:
                    parents.append(parent)
                    survivors.append(beam)
                elif (fixed := tuple(self.example.apply(beam.changes))) not in seen:
                    seen.add(fixed)
                    found = sorted([*found, beam], key=lambda fix: -fix.score)[:width]
                    floor = found[-1].score if len(found) == width else floor
                else:
                    continue
                places -= 1
            if not survivors:
                break
            live, state = survivors, State(*(part[parents] for part in state))
        return found

    def expand(self, live: list[Beam], state: State) -> tuple[Tensor, State]:
        """Scores each beam's next steps, in the columns: words, starts, ends, finish."""
        network, batch, memory = self.network, self.batch, self.memory
        last = batch.words.new_tensor([[beam.last for beam in live]])
        before_last = batch.words.new_tensor([[beam.before_last for beam in live]])
        state = network.advance(
            network.decoder_input(network.read(batch, memory, last)[0]), state, memory, batch.present
        )
        choices = network.choices(batch, memory, state.output[None], last, before_last)
        words = memory.new_zeros((len(live), len(self.words)))
        words[:, : self.vocabulary.writable] = (network.generated(state.output) + choices.generate.T).exp()
        words = words.index_add(1, self.columns, choices.copy[0].exp()).log()
        words[:, : len(RESERVED)] = MASKED
        scores = torch.cat([words, choices.start[0], choices.end[0], choices.finish.T], 1)
        return scores + memory.new_tensor([[beam.score] for beam in live]), state

    def ranked(self, live: list[Beam], scores: Tensor, count: int) -> Iterator[tuple[int, Beam]]:
        best, indexes = scores.flatten().topk(min(count, scores.numel()))
        for score, index in zip(best.tolist(), indexes.tolist(), strict=True):
            if score <= MASKED:
                return
            parent, column = divmod(index, scores.shape[1])
            word, cut = "", live[parent].last.cut
            if column < len(self.words):
                word = self.words[column]
                step = word_step(word, cut, self.example, self.vocabulary)
            else:
                part, position = divmod(column - len(self.words), len(self.example.words))
                cuts = Step(Kind.FROM, position, FROM_ID), Step(Kind.TO, position, TO_ID)
                step = (*cuts, Step(Kind.END, cut, UNKNOWN_ID))[part]
            yield parent, live[parent].then(step, word, score)


def best_answers(
    network: Network, vocabulary: Vocabulary, examples: list[Example], max_steps: int
) -> Iterator[tuple[float, bool]]:
    """Yields the probability of each example's best fix, and whether it has the known fix's tokens."""
    for example in examples:
        for fix in Search(network, vocabulary, example).run(WIDTH, max_steps, LOWEST_THRESHOLD)[:1]:
            yield math.exp(fix.score), example.apply(fix.changes) == example.apply(example.changes)


@dataclass(frozen=True)
class Threshold:
    value: float = 1
    answered: int = 0
    exact: int = 0


def choose_threshold(answers: list[tuple[float, bool]], precision: float) -> Threshold:
    """Returns the lowest threshold above which that share of the answers is exact; failing that, 1."""
    threshold, exact = Threshold(), 0
    for answered, (probability, is_exact) in enumerate(sorted(answers, reverse=True), 1):
        exact += is_exact
        if is_exact and answered >= FEWEST_ANSWERS and exact >= precision * answered:
            # Rounded down, because Go's arithmetic differs in the last digits.
            threshold = Threshold(math.floor(probability * 1000 - 0.01) / 1000, answered, exact)
    return threshold
