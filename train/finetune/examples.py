"""Reads training examples, and turns them into tokens. reviewfix itself words the prompts."""

import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from .jsonl import InputError, objects, read_objects
from .marked import copies

NO_LOSS = -100


@dataclass(frozen=True)
class Example:
    """A prompt, as chat messages or as plain text, and its answer."""

    prompt: list[dict[str, str]] | str
    answer: str


@dataclass(frozen=True)
class Encoded:
    prompt: list[int]
    answer: list[int]
    # The answer's first token that is no copy of the code, or -1 if the prompt does not show that.
    departure: int = -1

    def __len__(self) -> int:
        return len(self.prompt) + len(self.answer)


def read_examples(file: Path, export: Sequence[str]) -> list[Example]:
    """Reads exported examples, or a data set, which the export command then words."""
    found = read_objects(file)
    if "before" in found[0][1]:
        try:
            run = subprocess.run([*export, str(file)], stdout=subprocess.PIPE, encoding="utf-8", check=True)
        except OSError as error:
            raise InputError(
                f"cannot run {export[0]} ({error}): put it on PATH, or name it with --reviewfix"
            ) from error
        except subprocess.CalledProcessError as error:
            raise InputError(f"reviewfix could not export {file}") from error
        found = list(objects(f"export of {file}", run.stdout.split("\n")))
    return [example_of(place, value) for place, value in found]


def example_of(place: str, value: dict[str, Any]) -> Example:
    match value:
        case {"messages": [_, *_, {"role": "assistant", "content": str(answer)}]}:
            return Example(value["messages"][:-1], answer)
        case {"prompt": str(prompt), "completion": str(answer)}:
            return Example(prompt, answer)
    raise InputError(f'{place}: expected "messages" that end with the assistant, or "prompt" and "completion"')


def encode(example: Example, tokenizer: Any) -> Encoded:
    """Tokenizes the prompt apart from the answer, as a server does."""
    if isinstance(example.prompt, str):
        prompt = tokenizer.encode(example.prompt)
    elif tokenizer.chat_template:
        text = tokenizer.apply_chat_template(example.prompt, add_generation_prompt=True, tokenize=False)
        prompt = tokenizer.encode(text, add_special_tokens=False)
    else:
        raise InputError("the base model has no chat template: use an instruction model, or --api completion")

    def as_answer(text: str) -> list[int]:
        return [*tokenizer.encode(text, add_special_tokens=False), tokenizer.eos_token_id]

    answer = as_answer(example.answer)
    question = example.prompt if isinstance(example.prompt, str) else example.prompt[-1]["content"]
    copied = [shared_start(answer, as_answer(copy)) for copy in copies(question)]
    return Encoded(prompt, answer, max(copied, default=-1))


def shared_start(a: list[int], b: list[int]) -> int:
    return next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), -1)


def collate(batch: Sequence[Encoded], change_weight: float = 1) -> dict[str, Any]:
    """Pads on the left, so that the answers end together and only their positions need logits."""
    length, longest_answer = max(map(len, batch)), max(len(each.answer) for each in batch)

    def padded(rows: Iterable[Sequence[float]], size: int, filler: int) -> torch.Tensor:
        return torch.tensor([[*[filler] * (size - len(row)), *row] for row in rows])

    def weights(each: Encoded) -> list[float]:
        return [change_weight if at == each.departure else 1 for at in range(len(each.answer))]

    # The last token predicts nothing, so it is no input.
    return {
        "input_ids": padded((each.prompt + each.answer[:-1] for each in batch), length - 1, 0),
        "attention_mask": padded(([1] * (len(each) - 1) for each in batch), length - 1, 0),
        "labels": padded((each.answer for each in batch), longest_answer, NO_LOSS),
        "weights": padded(map(weights, batch), longest_answer, 0),
    }
