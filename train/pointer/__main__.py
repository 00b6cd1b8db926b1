"""Trains a model for `reviewfix --local-model`, and chooses its confidence threshold."""

import argparse
import hashlib
import logging
import math
from collections.abc import Callable
from pathlib import Path

import torch

from . import folder
from .examples import InputError, read_examples
from .network import Network
from .search import best_answers, choose_threshold
from .training import Plan, Trainer
from .vocabulary import Vocabulary

log = logging.getLogger(__name__)


def between(kind: Callable[[str], float], low: float, high: float = math.inf) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low} and {high}")
        return kind(text)

    return number


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m pointer", description=__doc__)
    add, share = parser.add_argument, between(float, 0, 1)
    add("train", type=Path, help="the examples to learn from, written by `reviewfix dataset tokens`")
    add("development", type=Path, help="other examples, on which the best epoch and the threshold are chosen")
    add("--out", type=Path, required=True, help="the model's folder; a run that was stopped goes on from it")
    add("--start-from", type=Path, help="a model whose weights to start with")
    add("--epochs", type=between(int, 1), default=14, help="default: %(default)s")
    add("--minutes", type=between(float, 0.01), default=math.inf, help="fit the schedule into this time")
    add("--precision", type=share, default=0.75, help="the share of answers to be exact; default: %(default)s")
    add("--size", type=between(int, 2, 4096), default=256, help="of embeddings and states; default: %(default)s")
    add("--batch-size", type=between(int, 1), default=32, help="default: %(default)s")
    add("--learning-rate", type=share, default=0.002, help="default: %(default)s")
    add("--dropout", type=share, default=0.25, help="default: %(default)s")
    add("--comment-dropout", type=share, default=0.1, help="the share seen without comment; default: %(default)s")
    add("--seed", type=int, default=1, help="default: %(default)s")
    return parser


def run(flags: argparse.Namespace) -> None:
    header, examples = read_examples(flags.train)
    development_header, development = read_examples(flags.development)
    if development_header | {"file_types": header["file_types"]} != header:
        raise InputError(f"{flags.train} and {flags.development} were exported with different flags")
    if flags.size % 2:
        raise InputError("--size must be even: each direction of the encoder has half")

    torch.manual_seed(flags.seed)
    torch.set_flush_denormal(True)  # Tiny gradients otherwise slow a CPU down severalfold.
    vocabulary = Vocabulary.count(examples)
    network = Network(vocabulary, flags.size, flags.dropout)
    if flags.start_from:
        folder.start_from(flags.start_from, network, vocabulary)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    log.info("%d examples, %d + %d words, on %s", len(examples), len(vocabulary.code), len(vocabulary.comment), device)

    plan = Plan(flags.epochs, flags.minutes, flags.batch_size, flags.learning_rate, flags.comment_dropout, flags.seed)
    data = hashlib.sha256(flags.train.read_bytes() + flags.development.read_bytes()).hexdigest()
    identity = f"{data} {plan} {flags.size} {flags.dropout} {flags.start_from}"
    flags.out.mkdir(parents=True, exist_ok=True)
    trainer = Trainer(network.to(device), vocabulary, plan)
    network = trainer.train(examples, development, flags.out / "checkpoint.pt", identity)

    answers = list(best_answers(network, vocabulary, development, header["output_tokens"]))
    threshold = choose_threshold(answers, flags.precision)
    folder.save(flags.out, network, vocabulary, header, threshold.value)
    if threshold.answered:
        counts = threshold.answered, len(development), threshold.exact
        log.info("threshold %s: %d of %d development examples answered, %d exactly", threshold.value, *counts)
    else:
        log.warning("no threshold reaches --precision, so the model will not speak: lower it, or train on more")


def main(arguments: list[str] | None = None) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    parser = command_line()
    try:
        run(parser.parse_args(arguments))
    except (InputError, OSError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
