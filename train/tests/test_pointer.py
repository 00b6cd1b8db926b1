import json

import pytest
import torch

from pointer import folder, training
from pointer.__main__ import main
from pointer.batch import Batch, encode
from pointer.examples import Change, Example, read_examples
from pointer.network import Network
from pointer.search import Search, Threshold, choose_threshold
from pointer.vocabulary import Vocabulary

HEADER = {
    "version": 1,
    "tokenization": "soft",
    "comment_tokens": 200,
    "code_tokens": 400,
    "output_tokens": 100,
    "file_types": [".java"],
}


def renaming(old, new):
    words = f"<|startcomment|> use {new} <|endcomment|> <|startcode|> <|startfocus|> {old} <|endfocus|> ; <|endcode|>"
    return {
        "words": words.split(),
        "features": [[0, place, 0, 0, 0] for place in (0, 1, 1, 0, 0, 0, 8, 0, 9, 0)],
        "changes": [{"from": 6, "to": 8, "words": [new]}],
    }


def write_examples(path, names="abcd", header=HEADER):
    lines = [header, *(renaming(old, new) for old in names for new in names if old != new)]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def train(examples, out, *flags):
    main([str(examples), str(examples), "--out", str(out), "--size", "8", "--epochs", "3", *flags])


def test_a_stopped_run_ends_with_the_same_weights(tmp_path, monkeypatch):
    examples = write_examples(tmp_path / "examples.jsonl")
    train(examples, tmp_path / "whole")

    epochs, run_epoch = [], training.Trainer.run_epoch

    def stop_once(trainer, groups):
        epochs.append(trainer.epoch)
        if len(epochs) == 2:
            raise KeyboardInterrupt
        return run_epoch(trainer, groups)

    monkeypatch.setattr(training.Trainer, "run_epoch", stop_once)
    with pytest.raises(KeyboardInterrupt):
        train(examples, tmp_path / "stopped")
    train(examples, tmp_path / "stopped")
    assert epochs == [0, 1, 1, 2]
    assert (tmp_path / "stopped" / folder.WEIGHTS).read_bytes() == (tmp_path / "whole" / folder.WEIGHTS).read_bytes()


def test_the_description_is_version_1(tmp_path):
    train(write_examples(tmp_path / "examples.jsonl"), tmp_path)
    description = json.loads((tmp_path / "model.json").read_text())
    assert len(description.pop("weights_sha256")) == 64
    assert description == HEADER | {"size": 8, "threshold": 1, "code_words": list(";abcd"), "comment_words": ["use"]}


def test_the_checkpoint_of_another_run_is_refused(tmp_path, capsys):
    train(write_examples(tmp_path / "first.jsonl"), tmp_path)
    with pytest.raises(SystemExit, match="2"):
        train(write_examples(tmp_path / "second.jsonl", "wxyz"), tmp_path)
    assert "other examples or flags" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"id": "1", "before": "x"}', ":1: this is not what `reviewfix dataset tokens` writes"),
        (json.dumps(HEADER) + '\n{"words": [', ":2: this is not what"),
        (json.dumps(HEADER | {"version": 2}), "version 2 is not this trainer's"),
        ("", "no example"),
    ],
)
def test_other_files_are_refused(tmp_path, capsys, content, message):
    (tmp_path / "examples.jsonl").write_text(content)
    with pytest.raises(SystemExit, match="2"):
        train(tmp_path / "examples.jsonl", tmp_path)
    assert message in capsys.readouterr().err


def test_starting_from_a_model_keeps_what_it_knew_of_shared_words(tmp_path):
    train(write_examples(tmp_path / "examples.jsonl"), tmp_path)
    old, old_vocabulary = folder.load(tmp_path)
    vocabulary = Vocabulary(["new", "d"], [])
    network = Network(vocabulary, 8)
    folder.start_from(tmp_path, network, vocabulary)
    assert torch.equal(network.words.weight[vocabulary.ids["d"]], old.words.weight[old_vocabulary.ids["d"]])
    assert torch.equal(network.bridge.weight, old.bridge.weight)


def test_training_and_search_agree_on_probabilities(tmp_path):
    train(write_examples(tmp_path / "examples.jsonl"), tmp_path)
    network, vocabulary = folder.load(tmp_path)
    example = read_examples(write_examples(tmp_path / "unseen.jsonl", "ax"))[1][0]
    beams = Search(network, vocabulary, example).run(30, 10)
    fixes = [encode(Example(example.words, example.features, beam.changes), vocabulary) for beam in beams]
    # The shorter example is padded in the batch, which must make no difference.
    short = encode(example.without_comment(), vocabulary)
    alone = -network(Batch.of([short], torch.device("cpu")))
    scores = -network(Batch.of([*fixes, short], torch.device("cpu")))
    assert len(beams) == 30
    assert sorted(scores.tolist()) == pytest.approx(sorted([b.score for b in beams] + alone.tolist()), abs=1e-4)


def test_dropping_the_comment_keeps_the_fix():
    fields = renaming("a", "b")
    example = Example(fields["words"], fields["features"], (Change(6, 8, ("b",)),)).without_comment()
    assert example.words[:2] == ["<|startcomment|>", "<|endcomment|>"]
    assert example.apply(example.changes) == ["b", ";"]


def test_the_threshold_is_the_lowest_that_is_precise_enough():
    answers = [(0.9005, True)] * 9 + [(0.8005, False)] * 2 + [(0.7005, True)] + [(0.6005, False)] * 5 + [(0.5005, True)]
    assert choose_threshold(answers, 0.75) == Threshold(0.7, answered=12, exact=10)
    assert choose_threshold(answers, 0.5) == Threshold(0.5, answered=18, exact=11)
    assert choose_threshold(answers, 0.9) == Threshold(1, answered=0, exact=0)
