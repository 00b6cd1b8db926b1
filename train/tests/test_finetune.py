import json
import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

from finetune import score, shorten, threshold, training
from finetune.__main__ import main
from finetune.convert import convert
from finetune.examples import Encoded, collate, encode, read_examples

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
    os.environ["LLAMA_ARG_THREADS"] = "1"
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


def serve(model):
    return threshold.serve(model, 256)


def test_from_a_data_set_to_a_score(work, tmp_path, capsys):
    development = write_lines(tmp_path / "kept.jsonl", [{**RECORDS[n % 2], "id": n} for n in range(10)])
    command = [*flags(work, tmp_path, "reviews.jsonl", epochs=60), "--answer", "range"]
    assert main([*command, "--development", str(development)]) == 0
    printed = capsys.readouterr().out
    advice = re.search(r"100.0% of those exactly\nAsk it with: (.* --min-confidence \S+)", printed)[1].split()
    convert(str(work / "base"), tmp_path / "base.gguf")
    (work / "Door.java").write_text("class Door {\n" + RECORDS[0]["before"] + "void shut() {}\nvoid lock() {}\n}\n")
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
        fix = ["fix", "--comments", "comments.jsonl", "--model-url", url + "/v1", *advice]
        assert b'"unsure"' in reviewfix(work, *fix, "--min-confidence", "1", "--format", "json")
        reviewfix(work, *fix, "--write", "--unsafe")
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
        * len(e.answer)
        for e in batch
    ]
    assert training.answer_loss(model, collate(batch)).item() == pytest.approx(sum(alone) / 2, abs=1e-4)


@pytest.mark.parametrize("form", ["function", "range"])
def test_the_token_that_leaves_the_old_code_weighs_more(work, form):
    export = [str(work / "reviewfix"), "dataset", "export", "--answer", form]
    tokenizer = AutoTokenizer.from_pretrained(work / "base")
    example = encode(read_examples(work / "reviews.jsonl", export)[0], tokenizer)
    weights = collate([example], 3)["weights"][0].tolist()
    assert weights.count(1) == len(weights) - 1
    assert tokenizer.decode(example.answer[: weights.index(3)]).rstrip().endswith("shut();")


def test_shortening_keeps_what_can_be_guessed(work, tmp_path, capsys):
    def record(comment, line):
        before = "void leave() {\n" + "".join(f"  step{n}();\n" for n in range(30)) + "}\n"
        after = before.replace("  step15();", line)
        return {**RECORDS[0], "comment": comment, "before": before, "after": after, "start_line": 17}

    records = [record("Use lock", "  lock();"), record("Use ring", "  ring();"), record("Use shut", "  shut();")]
    records += [record("Wrong", "  neverSeenBefore();"), record("Indent", "    step15();")]
    data, export = write_lines(tmp_path / "long.jsonl", records), tmp_path / "export.jsonl"
    reviewfix(work, "dataset", "export", data, "--format", "completion", "--answer", "range", "--out", export)
    assert shorten.main([str(export), "--without", str(write_lines(tmp_path / "test.jsonl", records[2:3]))]) == 0
    first, second = (json.loads(line)["prompt"] for line in capsys.readouterr().out.splitlines())
    assert re.fullmatch(r"Fix .*\n<Buggy Code>\n(.*\n){2}\[FIX_START](.*\n)+\[FIX_END]\n(.*\n){2}<Fixed Code>\n", first)
    assert second.startswith("<Buggy Code>\n") and "Use ring" in second
    assert shorten.main([str(work / "export.jsonl")]) == 2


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
    group = {
        "MASTER_ADDR": "127.0.0.1",
        "MASTER_PORT": str(threshold.free_port()),
        "WORLD_SIZE": "2",
        "OMP_NUM_THREADS": "1",
    }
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
        ('{"before": "a"}', ["--development", "absent.jsonl"], "cannot read absent.jsonl"),
        ('{"prompt": "a b", "completion": "c"}', ["--max-tokens", "2"], "raise --max-tokens"),
    ],
)
def test_bad_input_is_named(work, tmp_path, capsys, content, more, message):
    (tmp_path / "bad.jsonl").write_text(content)
    assert main([*flags(work, tmp_path, tmp_path / "bad.jsonl"), *more]) == 2
    assert re.search(message, capsys.readouterr().err)
