import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

from finetune import score, training
from finetune.__main__ import main
from finetune.convert import convert
from finetune.examples import Encoded, collate

TRAIN = Path(__file__).parent.parent
CHAT = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
RECORDS = [
    {
        "language": "java",
        "origin": "reviewer",
        "comment": f"Here the door must {verb} afterwards.",
        "before": "void leave() {\n  shut();\n}\n",
        "start_line": 2,
        "after": f"void leave() {{\n  shut();\n  {verb}();\n}}\n",
    }
    for verb in ("lock", "ring")
]


def write_lines(file, values):
    file.write_text("".join(json.dumps(value) + "\n" for value in values))
    return file


def make_model(folder, architecture, text):
    """Writes a model with random weights, and a tokenizer that knows the text's words."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    special, alphabet = ["<|im_start|>", "<|im_end|>"], pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train_from_iterator([text], trainers.BpeTrainer(special_tokens=special, initial_alphabet=alphabet))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token="<|im_end|>", chat_template=CHAT).save_pretrained(
        folder
    )
    shape = {"hidden_size": 64, "intermediate_size": 128, "num_attention_heads": 2, "num_key_value_heads": 1}
    config = AutoConfig.for_model(
        architecture, vocab_size=tokenizer.get_vocab_size() + 3, num_hidden_layers=2, initializer_range=0.1, **shape
    )
    torch.manual_seed(1)
    AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """Holds reviewfix, a data set, its export and a base model."""
    torch.set_num_threads(1)
    folder = tmp_path_factory.mktemp("finetune")
    subprocess.run(["go", "build", "-o", folder, "./cmd/reviewfix"], cwd=TRAIN.parent, check=True)
    write_lines(folder / "reviews.jsonl", RECORDS)
    reviewfix(folder, "dataset", "export", "reviews.jsonl", "--format", "completion", "--out", "export.jsonl")
    make_model(folder / "base", "llama", (folder / "export.jsonl").read_text())
    return folder


def reviewfix(work, *arguments):
    return subprocess.run([work / "reviewfix", *arguments], cwd=work, check=True, stdout=subprocess.PIPE).stdout


def flags(work, out, data="export.jsonl", epochs=4):
    given = [work / data, "--base", work / "base", "--out", out, "--reviewfix", work / "reviewfix"]
    return [str(flag) for flag in [*given, "--epochs", epochs, "--batch", 2, "--learning-rate", 0.005]]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serve(model):
    url = f"http://127.0.0.1:{(port := free_port())}"
    command = ["llama-server", "--model", model, "--port", str(port), "--threads", "1", "--ctx-size", "1024"]
    with subprocess.Popen(command) as server:
        try:
            for _ in range(1200):
                assert server.poll() is None
                with suppress(OSError), urllib.request.urlopen(url + "/health"):
                    break
                time.sleep(0.1)
            yield url
        finally:
            server.kill()


def test_from_a_data_set_to_a_score(work, tmp_path, capsys):
    assert main([*flags(work, tmp_path, "reviews.jsonl", epochs=60), "--answer", "range"]) == 0
    convert(str(work / "base"), tmp_path / "base.gguf")
    (work / "Door.java").write_text("class Door {\nvoid leave() {\n  shut();\n}\n}\n")
    write_lines(work / "comments.jsonl", [{"path": "Door.java", "start_line": 3, "body": RECORDS[0]["comment"]}])

    def exact(url, answers):
        asked = ["--engine", "model", "--answers", answers, "--format", "json"]
        return json.loads(reviewfix(work, "eval", "reviews.jsonl", *asked, *model_flags(url)))["exact"]["1"]

    def model_flags(url):
        return ["--model-url", url + "/v1", "--answer", "range", "--model-max-tokens", "40"]

    with serve(tmp_path / "base.gguf") as url:
        assert exact(url, tmp_path / "before.jsonl") == 0
    with serve(tmp_path / "model.gguf") as url:
        assert exact(url, tmp_path / "after.jsonl") == 2
        reviewfix(work, "fix", "--comments", "comments.jsonl", "--write", "--unsafe", *model_flags(url))
    assert RECORDS[0]["after"] in (work / "Door.java").read_text()

    capsys.readouterr()
    assert score.main([str(tmp_path / "after.jsonl")]) == 0
    assert json.loads(capsys.readouterr().out)["java"]["codebleu"] == 1


@pytest.mark.parametrize("architecture", ["llama", "qwen2"])
def test_llama_cpp_computes_what_transformers_does(tmp_path, architecture):
    text = "the door must lock afterwards and then the bell must ring"
    folder = make_model(tmp_path, architecture, text)
    convert(str(folder), tmp_path / "model.gguf")
    tokens = AutoTokenizer.from_pretrained(folder)(text, return_tensors="pt").input_ids
    wanted = AutoModelForCausalLM.from_pretrained(folder)(tokens).logits[0, -1].log_softmax(0).tolist()

    question = json.dumps({"prompt": text, "n_predict": 1, "n_probs": 20, "grammar": "root ::= [a-z]"}).encode()
    with serve(tmp_path / "model.gguf") as url, urllib.request.urlopen(url + "/completion", question) as reply:
        got = json.load(reply)["completion_probabilities"][0]["top_logprobs"]
    assert len(got) == 20
    assert [each["logprob"] for each in got] == pytest.approx([wanted[each["id"]] for each in got], abs=0.1)


def test_only_the_answers_count_in_the_loss(work):
    model = AutoModelForCausalLM.from_pretrained(work / "base")
    batch = [Encoded([5, 6, 7, 8], [9]), Encoded([10], [11, 12, 13])]
    alone = [
        model(torch.tensor([e.prompt + e.answer]), labels=torch.tensor([[-100] * len(e.prompt) + e.answer])).loss.item()
        for e in batch
    ]
    assert training.answer_loss(model, collate(batch)).item() == pytest.approx(sum(alone) / 2, abs=1e-4)


def adapter(out):
    weights = load_file(out / "adapter/adapter_model.safetensors")
    return torch.cat([weights[name].flatten() for name in sorted(weights) if "lora_B" in name])


@pytest.fixture(scope="module")
def plain_run(work):
    assert main(flags(work, work / "plain")) == 0
    return adapter(work / "plain")


def test_a_stopped_run_ends_with_the_same_weights(work, plain_run, tmp_path, monkeypatch, capsys):
    losses, answer_loss = [], training.answer_loss

    def stop_once(*arguments):
        losses.append(answer_loss(*arguments))
        if len(losses) == 6:
            raise KeyboardInterrupt
        return losses[-1]

    monkeypatch.setattr(training, "answer_loss", stop_once)
    command = [*flags(work, tmp_path), "--save-steps", "1"]
    assert main(command) == 130
    (tmp_path / "checkpoints/checkpoint-3").mkdir()  # As an interrupt in the middle of saving leaves it.
    assert main(command) == 0
    assert len(losses) == 6 + 4
    assert torch.equal(adapter(tmp_path), plain_run)

    assert main(command) == 0
    assert torch.equal(adapter(tmp_path), plain_run)
    assert main([*command, "--rank", "4"]) == 2
    assert "holds a run with other rank" in capsys.readouterr().err


def test_two_processes_learn_what_one_does(work, plain_run, tmp_path):
    group = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free_port()), "WORLD_SIZE": "2", "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-m", "finetune", *flags(work, tmp_path)]
    workers = [
        subprocess.Popen(command, cwd=TRAIN, env={**os.environ, **group, "RANK": rank, "LOCAL_RANK": rank})
        for rank in "01"
    ]
    try:
        assert [worker.wait(600) for worker in workers] == [0, 0]
    finally:
        for worker in workers:
            worker.kill()
    assert (adapter(tmp_path) - plain_run).norm() < 0.05 * plain_run.norm()
    assert (tmp_path / "model.gguf").exists()


@pytest.mark.parametrize(
    ("content", "more", "message"),
    [
        ("", [], "is empty"),
        ('{"prompt": "a", "completion": "b"}\n{', [], ":2: not JSON"),
        ('{"text": "a"}', [], ':1: expected "messages"'),
        ('{"before": "a"}', [], "could not export"),
        ('{"before": "a"}', ["--reviewfix", "absent"], "cannot run absent .* --reviewfix"),
        ('{"prompt": "a b", "completion": "c"}', ["--max-tokens", "2"], "raise --max-tokens"),
    ],
)
def test_bad_input_is_named(work, tmp_path, capsys, content, more, message):
    (tmp_path / "bad.jsonl").write_text(content)
    assert main([*flags(work, tmp_path, tmp_path / "bad.jsonl"), *more]) == 2
    assert re.search(message, capsys.readouterr().err)
