"""Goes from data sets to a tuned model that vLLM or llama.cpp serves. Run it again to resume."""

import argparse
import shutil
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from transformers import AutoTokenizer

from . import threshold
from .convert import UnsupportedModelError, convert
from .examples import encode, read_examples
from .jsonl import InputError, read_objects
from .training import Plan, merge, processes, train

# A code model under Apache 2.0, of the size at which the published gains flatten.
DEFAULT_BASE = "Qwen/Qwen2.5-Coder-7B-Instruct"


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m finetune", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("data", nargs="+", type=Path, help="data sets, or the output of `reviewfix dataset export`")
    add("--out", type=Path, required=True, help="the folder for checkpoints and the model")
    add("--development", type=Path, help="a data set that is not trained on, on which --min-confidence is picked")
    add("--base", default=DEFAULT_BASE, help="a folder, or a name on huggingface.co")
    add("--prompt", default="p7", help="p1 to p7")
    add("--answer", default="function", choices=["function", "range"], help="what the model answers with")
    add("--fix-range", default="predicted", choices=["predicted", "known", "widened"], help="of p5 and p7")
    add("--api", default="chat", choices=["chat", "completion"], help="how the model will be asked")
    add("--epochs", type=float, default=2, help="passes over the examples")
    add("--learning-rate", type=float, default=2e-4, help="at its peak")
    add("--batch", type=int, default=16, help="examples a step, over all GPUs")
    add("--micro-batch", type=int, default=1, help="examples at once on one GPU; raise it as memory allows")
    add("--rank", type=int, default=16, help="of the LoRA matrices")
    add("--change-weight", type=float, default=1, help="in the loss, of the token at which a fix leaves the old code")
    add("--max-tokens", type=int, default=2048, help="longer examples are left out")
    add("--save-steps", type=int, default=50, help="steps between checkpoints")
    add("--seed", type=int, default=1, help="for the adapter's start and the examples' order")
    add("--reviewfix", default="reviewfix", help="the program that words the prompts")
    arguments = parser.parse_args(argv)
    sizes = "epochs", "learning_rate", "batch", "micro_batch", "rank", "change_weight", "max_tokens", "save_steps"
    for name in sizes:
        if getattr(arguments, name) <= 0:
            parser.error(f"--{name.replace('_', '-')} must be above 0")
    return arguments


def check_development(records: Path) -> None:
    """Fails before the training, and not after it."""
    place, first = read_objects(records)[0]
    if "before" not in first:
        raise InputError(f"{place}: --development takes a data set, not its export")
    if not shutil.which(threshold.SERVER):
        raise InputError(f"--development needs llama.cpp's {threshold.SERVER} on PATH")


def run(arguments: argparse.Namespace) -> None:
    if arguments.development:
        check_development(arguments.development)
    export = [arguments.reviewfix, "dataset", "export", "--prompt", arguments.prompt, "--answer", arguments.answer]
    export += ["--fix-range", arguments.fix_range, "--format", arguments.api]
    examples = [example for file in arguments.data for example in read_examples(file, export)]
    tokenizer = AutoTokenizer.from_pretrained(arguments.base)
    encoded = [each for example in examples if len(each := encode(example, tokenizer)) <= arguments.max_tokens]
    if not encoded:
        raise InputError(
            f"none of the {len(examples)} examples fits in {arguments.max_tokens} tokens: raise --max-tokens"
        )
    print(
        f"{len(encoded)} examples of {sum(map(len, encoded))} tokens; {len(examples) - len(encoded)} too long",
        flush=True,
    )

    out = arguments.out
    plan = Plan(**{field.name: getattr(arguments, field.name) for field in fields(Plan)})
    train(plan, encoded, out, arguments.micro_batch, arguments.save_steps)
    if not processes().is_main_process:
        return
    merge(plan.base, out / "adapter", tokenizer, out / "merged")
    finish(arguments, max(len(each.answer) for each in encoded))


def finish(arguments: argparse.Namespace, longest_answer: int) -> None:
    """Says how to serve the model and how to ask it."""
    merged, model = arguments.out / "merged", arguments.out / "model.gguf"
    flags = ["--prompt", arguments.prompt, "--answer", arguments.answer, "--model-api", arguments.api]
    development = arguments.development
    print(f"Serve it with: vllm serve {merged}")
    try:
        convert(str(merged), model)
        print(f"Or with: llama-server --model {model}", flush=True)
    except UnsupportedModelError as error:
        print(f"For llama.cpp, one more step is needed. This command {error}")
        development = None
    if development:
        # Otherwise a model that repeats itself would fill the room that is meant for thinking.
        flags += ["--model-max-tokens", str(2 * longest_answer)]
        report = threshold.score(model, 2 * arguments.max_tokens, arguments.reviewfix, development, flags)
        print(threshold.advice(report, flags))
    else:
        print(f"Ask it with: {' '.join(flags)}")
        print("`reviewfix eval --engine model` on records that it was not trained on picks --min-confidence")


def main(argv: Sequence[str] | None = None) -> int:
    try:
        run(parse(argv))
    except (InputError, OSError) as error:
        print(f"finetune: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("finetune: interrupted; the same command resumes from the last checkpoint", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
