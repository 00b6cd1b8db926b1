"""The pointer-generator. internal/pointer/network.go computes the same, and a test compares their beams."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .batch import CUT, KIND, READ_ID, WRITE_ID, Batch, Kind
from .vocabulary import RESERVED, UNKNOWN_ID, Vocabulary

FEATURE_COUNT, FEATURE_VALUES = 5, 16
GENERATE, COPY, CHANGE, FINISH = range(4)  # The gate's choices.
RUN_LENGTHS = 2
MASKED = -1e9
WORD_DROPOUT = 0.05


class State(NamedTuple):
    hidden: Tensor
    cell: Tensor
    output: Tensor  # It is fed back as input.


class Choices(NamedTuple):
    """Log-probabilities of the next step, the gate's included, for each [example, step]."""

    copy: Tensor  # For each position, like start and end.
    start: Tensor
    end: Tensor
    generate: Tensor  # Of generating at all: Network.generated has the words.
    finish: Tensor


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary, size: int, dropout: float = 0) -> None:
        super().__init__()
        self.size, self.dropout = size, dropout
        self.words = nn.Embedding(len(vocabulary.words), size)
        self.features = nn.EmbeddingBag(FEATURE_COUNT * FEATURE_VALUES, size, mode="sum")
        # Two LSTMs over padded rows use the CPU's fused kernel; one over a packed sequence does not.
        self.rightward = nn.LSTM(size, size // 2, batch_first=True)
        self.leftward = nn.LSTM(size, size // 2, batch_first=True)
        self.bridge = nn.Linear(size, 2 * size)
        # The decoder's LSTM is in two parts, so that training computes the first for all steps at once.
        self.decoder_input = nn.Linear(2 * size, 4 * size)
        self.decoder_state = nn.Linear(2 * size, 4 * size, bias=False)
        self.attention = nn.Linear(size, size, bias=False)
        self.combine = nn.Linear(2 * size, size)
        self.gate = nn.Linear(size, 4)
        self.pointers = nn.Linear(size, 3 * size)
        self.runs = nn.Linear(size, RUN_LENGTHS)
        self.generator = nn.Linear(size, vocabulary.writable)
        with torch.no_grad():
            self.words.weight.normal_(std=0.2)
            self.features.weight.normal_(std=0.1)
            self.runs.bias.fill_(1.5)
            for lstm in self.rightward, self.leftward:
                lstm.get_parameter("bias_hh_l0").chunk(4)[1].fill_(1)  # Start by forgetting little.

    def encode(self, batch: Batch) -> tuple[Tensor, State]:
        """Returns a vector for each position, and the decoder's first state."""
        words = batch.words
        if self.training:
            dropped = torch.rand(words.shape, device=words.device) < WORD_DROPOUT
            words = words.masked_fill(dropped & (words >= len(RESERVED)), UNKNOWN_ID)
        features = batch.features + FEATURE_VALUES * torch.arange(FEATURE_COUNT, device=words.device)
        embedded = self.drop(self.words(words) + self.features(features.flatten(0, 1)).unflatten(0, words.shape))

        rows, last = torch.arange(len(words), device=words.device), batch.lengths - 1
        mirror = torch.where(batch.present, last[:, None] - batch.positions(), batch.positions())
        mirror = (mirror + rows[:, None] * words.shape[1]).flatten()
        rightward = self.rightward(embedded)[0]
        leftward = reorder(self.leftward(reorder(embedded, mirror))[0], mirror)
        hidden, cell = self.bridge(torch.cat([rightward[rows, last], leftward[:, 0]], -1)).tanh().chunk(2, -1)
        memory = self.drop(torch.cat([rightward, leftward], -1)) + embedded
        return memory, State(hidden, cell, torch.zeros_like(hidden))

    def drop(self, rows: Tensor) -> Tensor:
        """Dropout with one mask for all positions, which is much cheaper to draw."""
        return rows * functional.dropout(torch.ones_like(rows[:, :1]), self.dropout, self.training)

    def read(self, batch: Batch, memory: Tensor, steps: Tensor) -> Tensor:
        """Returns the decoder's input after each step: its word, and the memory of where it points."""
        hits = batch.hits(steps).float()
        pointed = hits / hits.sum(-1, keepdim=True).clamp(min=1) @ memory
        return torch.cat([self.drop(self.words(steps[..., READ_ID])), pointed], -1)

    def advance(self, gates: Tensor, state: State, memory: Tensor, present: Tensor) -> State:
        gates = gates + self.decoder_state(torch.cat([state.output, state.hidden], -1))
        admit, keep, update, emit = gates.chunk(4, -1)
        cell = keep.sigmoid() * state.cell + admit.sigmoid() * update.tanh()
        hidden = emit.sigmoid() * cell.tanh()
        # In a search all rows share one memory, and in training each has its own.
        scores = self.attention(hidden).view(len(memory), -1, self.size) @ memory.mT
        context = (scores.masked_fill(~present[:, None], MASKED).softmax(-1) @ memory).flatten(0, 1)
        output = self.combine(torch.cat([context, hidden], -1)).tanh()
        return State(hidden, cell, functional.dropout(output, self.dropout, self.training))

    def choices(self, batch: Batch, memory: Tensor, outputs: Tensor, last: Tensor, before_last: Tensor) -> Choices:
        """Scores what may follow the steps in last."""
        queries = self.pointers(outputs).unflatten(-1, (3, self.size))
        copy, start, end = (queries.flatten(1, 2) @ memory.mT).unflatten(1, (-1, 3)).unbind(2)
        # Copying tends to go on where the last one or two words stand in the input.
        follows_one = batch.uses(last).roll(1, -1)
        follows_two = follows_one & batch.uses(before_last).roll(2, -1)
        bonus = self.runs(outputs)
        copy = copy + follows_one * bonus[..., :1] + follows_two * bonus[..., 1:]

        kind, cut, positions = last[..., KIND, None], last[..., CUT, None], batch.positions()
        gate = self.gate(outputs).log_softmax(-1)
        gate = gate.masked_fill((kind == Kind.START) | (kind == Kind.FROM), MASKED)
        change = gate[..., CHANGE, None].masked_fill(kind == Kind.START, 0)
        return Choices(
            copy=point(copy, batch.copyable[:, None]) + gate[..., COPY, None],
            start=point(start, batch.cuttable[:, None] & (positions > cut)) + change,
            end=point(end, batch.cuttable[:, None] & (positions >= cut)).masked_fill(kind != Kind.FROM, MASKED),
            generate=gate[..., GENERATE],
            finish=gate[..., FINISH],
        )

    def generated(self, outputs: Tensor) -> Tensor:
        return functional.log_softmax(self.generator(outputs), -1)

    def forward(self, batch: Batch) -> Tensor:
        """Returns each example's loss: the negative log-probability of its steps."""
        memory, state = self.encode(batch)
        last, wanted = batch.steps[:, :-1], batch.steps[:, 1:]
        kind = wanted[..., KIND]
        active = kind != Kind.START  # Padding is 0.
        outputs = self.decode(self.read(batch, memory, last), active, state, memory, batch.present)
        choices = self.choices(batch, memory, outputs, last, torch.cat([last[:, :1], last[:, :-1]], 1))

        is_word, hits = kind == Kind.WORD, batch.hits(wanted)
        cuts = torch.where((kind == Kind.FROM)[..., None], choices.start, choices.end)
        pointed = torch.where(is_word[..., None], choices.copy, cuts).masked_fill(~hits, MASKED).logsumexp(-1)
        ids = wanted[..., WRITE_ID][is_word]
        words = self.generated(outputs[is_word]).gather(1, ids[:, None])[:, 0] + choices.generate[is_word]
        # A word outside the vocabulary has to be copied, if it can be.
        words = words.masked_fill((ids == UNKNOWN_ID) & hits.any(-1)[is_word], MASKED)
        scores = pointed.masked_scatter(is_word, torch.logaddexp(pointed[is_word], words))
        return -torch.where(kind == Kind.END, choices.finish, scores).masked_fill(~active, 0).sum(1)

    def decode(self, inputs: Tensor, active: Tensor, state: State, memory: Tensor, present: Tensor) -> Tensor:
        """Runs the decoder over known steps. An example drops out of the loop when its steps end."""
        outputs = []
        for gates in self.decoder_input(inputs.transpose(0, 1)[active.T]).split(active.sum(0).tolist()):
            if (count := len(gates)) < len(memory):
                state, memory, present = State(*(part[:count] for part in state)), memory[:count], present[:count]
            state = self.advance(gates, state, memory, present)
            outputs.append(state.output)
        padded = inputs.new_zeros((*active.T.shape, self.size))
        padded[active.T] = torch.cat(outputs)
        return padded.transpose(0, 1)


def reorder(rows: Tensor, order: Tensor) -> Tensor:
    return rows.flatten(0, 1).index_select(0, order).view_as(rows)


def point(scores: Tensor, allowed: Tensor) -> Tensor:
    return scores.masked_fill(~allowed, MASKED).log_softmax(-1).masked_fill(~allowed, MASKED)
