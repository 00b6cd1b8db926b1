"""The training loop, with a checkpoint after each epoch."""

import copy
import logging
import random
import time
from dataclasses import dataclass
from pathlib import Path

import torch

from .batch import Batch, Encoded, encode
from .examples import Example, InputError
from .network import Network
from .vocabulary import Vocabulary

log = logging.getLogger(__name__)

# Later steps are left out of training: few fixes have them, and each one delays its whole batch.
TRAINED_STEPS = 32
WARM_UP = 0.02
AVERAGE_DECAY = 0.995


@dataclass(frozen=True)
class Plan:
    epochs: int
    minutes: float
    batch_size: int
    learning_rate: float
    comment_dropout: float
    seed: int


class Trainer:
    """Trains a network. Its result is the moving average of the weights, at the epoch where that was best."""

    def __init__(self, network: Network, vocabulary: Vocabulary, plan: Plan) -> None:
        self.network, self.vocabulary, self.plan = network, vocabulary, plan
        self.device = network.words.weight.device
        self.average = copy.deepcopy(network).eval().requires_grad_(False)
        self.best = copy.deepcopy(self.average)
        self.optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
        self.epoch, self.updates, self.seconds, self.best_loss = 0, 0, 0.0, float("inf")

    def train(self, examples: list[Example], development: list[Example], checkpoint: Path, identity: str) -> Network:
        """Goes on from the checkpoint if there is one, which must be of a run with the same identity."""
        if checkpoint.exists():
            self.restore(checkpoint, identity)
        pairs = [(self.encode(e), self.encode(e.without_comment())) for e in examples if e.changes]
        held_out = [self.encode(e) for e in development if e.changes]
        while self.progress(0) < 1:
            torch.manual_seed(self.plan.seed + self.epoch)
            chance = random.Random(self.plan.seed + self.epoch)
            drawn = [pair[chance.random() < self.plan.comment_dropout] for pair in pairs]
            loss = self.run_epoch(batches(drawn, self.plan.batch_size, chance))
            held_out_loss = self.mean_loss(held_out)
            if held_out_loss < self.best_loss:
                self.best_loss = held_out_loss
                self.best.load_state_dict(self.average.state_dict())
            self.epoch += 1
            self.save(checkpoint, identity)
            log.info(
                "epoch %d: loss %.2f, development loss %.2f, %.0f s", self.epoch, loss, held_out_loss, self.seconds
            )
        return self.best

    def encode(self, example: Example) -> Encoded:
        source, steps = encode(example, self.vocabulary)
        return Encoded(source, steps[: 1 + TRAINED_STEPS])

    def progress(self, share_of_epoch: float) -> float:
        """Runs from 0 to 1, by epochs or by time, whichever ends first."""
        return max((self.epoch + share_of_epoch) / self.plan.epochs, self.seconds / 60 / self.plan.minutes)

    def run_epoch(self, groups: list[list[Encoded]]) -> float:
        losses = []
        for index, group in enumerate(groups):
            started, progress = time.monotonic(), self.progress((index + 0.5) / len(groups))
            if progress >= 1:
                break
            self.optimizer.param_groups[0]["lr"] = self.plan.learning_rate * min(progress / WARM_UP, 1 - progress)
            losses.append(self.update(Batch.of(group, self.device)))
            self.seconds += time.monotonic() - started
        return sum(losses) / len(losses)

    def update(self, batch: Batch) -> float:
        loss = self.network(batch).mean()
        self.optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 5)
        self.optimizer.step()
        self.updates += 1
        for average, weight in zip(self.average.parameters(), self.network.parameters(), strict=True):
            average.lerp_(weight.detach(), max(1 - AVERAGE_DECAY, 10 / (9 + self.updates)))
        return float(loss.detach())

    def mean_loss(self, examples: list[Encoded]) -> float:
        groups = batches(examples, self.plan.batch_size, random.Random(0))
        return sum(float(self.average(Batch.of(group, self.device)).sum()) for group in groups) / len(examples)

    def parts(self) -> dict[str, Network | torch.optim.Optimizer]:
        return {"network": self.network, "average": self.average, "best": self.best, "optimizer": self.optimizer}

    def save(self, path: Path, identity: str) -> None:
        counters = [self.epoch, self.updates, self.seconds, self.best_loss]
        parts = {name: part.state_dict() for name, part in self.parts().items()}
        partial = path.with_suffix(".partial")
        torch.save({"identity": identity, "counters": counters, **parts}, partial)
        partial.replace(path)

    def restore(self, path: Path, identity: str) -> None:
        saved = torch.load(path, map_location=self.device, weights_only=True)
        if saved["identity"] != identity:
            raise InputError(f"{path} is of a run with other examples or flags: delete it, or choose another --out")
        for name, part in self.parts().items():
            part.load_state_dict(saved[name])
        self.epoch, self.updates, self.seconds, self.best_loss = saved["counters"]
        log.info("going on after epoch %d", self.epoch)


def batches(examples: list[Encoded], size: int, chance: random.Random) -> list[list[Encoded]]:
    """Groups examples of about the same length, so that little is spent on padding."""
    ordered = sorted(examples, key=lambda example: len(example.source) * chance.uniform(0.95, 1.05))
    groups = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    chance.shuffle(groups)
    return groups
