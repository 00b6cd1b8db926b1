"""A trained model's folder: model.json describes the weights in model.safetensors."""

import hashlib
import json
from pathlib import Path
from typing import Any

import safetensors.torch

from .examples import VERSION, InputError
from .network import Network
from .vocabulary import Vocabulary

DESCRIPTION, WEIGHTS = "model.json", "model.safetensors"


def save(folder: Path, network: Network, vocabulary: Vocabulary, header: dict[str, Any], threshold: float) -> None:
    weights = safetensors.torch.save({name: tensor.cpu() for name, tensor in network.state_dict().items()})
    description = header | {
        "size": network.size,
        "threshold": threshold,
        "weights_sha256": hashlib.sha256(weights).hexdigest(),
        "code_words": vocabulary.code,
        "comment_words": vocabulary.comment,
    }
    (folder / WEIGHTS).write_bytes(weights)
    (folder / DESCRIPTION).write_text(json.dumps(description, indent=1) + "\n")


def load(folder: Path) -> tuple[Network, Vocabulary]:
    try:
        description = json.loads((folder / DESCRIPTION).read_bytes())
        if description["version"] != VERSION:
            raise InputError(f"{folder}: version {description['version']} is not this trainer's, {VERSION}")
        vocabulary = Vocabulary(description["code_words"], description["comment_words"])
        network = Network(vocabulary, description["size"])
        network.load_state_dict(safetensors.torch.load_file(folder / WEIGHTS))
    except (ValueError, KeyError, RuntimeError, safetensors.SafetensorError) as error:
        raise InputError(f"{folder}: the model is damaged: {error}") from error
    return network.eval().requires_grad_(False), vocabulary


def start_from(folder: Path, network: Network, vocabulary: Vocabulary) -> None:
    """Copies another model's weights, with the rows of the words that both know."""
    other, other_vocabulary = load(folder)
    if other.size != network.size:
        raise InputError(f"{folder} is of size {other.size}: pass --size {other.size}")
    weights = network.state_dict()
    for name, theirs in other.state_dict().items():
        if name.startswith(("words.", "generator.")):
            for row, word in enumerate(vocabulary.words[: len(weights[name])]):
                if other_vocabulary.ids.get(word, len(theirs)) < len(theirs):
                    weights[name][row] = theirs[other_vocabulary.ids[word]]
        else:
            weights[name].copy_(theirs)
