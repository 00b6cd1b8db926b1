"""Goes from data sets to a tuned model that vLLM or llama.cpp serves. Run it again to resume."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from transformers import AutoTokenizer

from .convert import UnsupportedModelError, convert
from .examples import encode, read_examples
from .jsonl import InputError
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
    add("--max-tokens", type=int, default=2048, help="longer examples are left out")
    add("--save-steps", type=int, default=50, help="steps between checkpoints")
    add("--seed", type=int, default=1, help="for the adapter's start and the examples' order")
    add("--reviewfix", default="reviewfix", help="the program that words the prompts")
    arguments = parser.parse_args(argv)
    for name in ("epochs", "learning_rate", "batch", "micro_batch", "rank", "max_tokens", "save_steps"):
        if getattr(arguments, name) <= 0:
            parser.error(f"--{name.replace('_', '-')} must be above 0")
    return arguments


def run(arguments: argparse.Namespace) -> None:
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
    plan = Plan(
        arguments.base, arguments.epochs, arguments.learning_rate, arguments.batch, arguments.rank, arguments.seed
    )
    train(plan, encoded, out, arguments.micro_batch, arguments.save_steps)
    if not processes().is_main_process:
        return
    merge(plan.base, out / "adapter", tokenizer, out / "merged")
    print(f"Serve it with: vllm serve {out / 'merged'}")
    try:
        convert(str(out / "merged"), out / "model.gguf")
        print(f"Or with: llama-server --model {out / 'model.gguf'}")
    except UnsupportedModelError as error:
        print(f"For llama.cpp, one more step is needed. This command {error}")
    print(f"Ask it with: --prompt {arguments.prompt} --answer {arguments.answer} --model-api {arguments.api}")
    print("To pick --min-confidence, add --engine model --candidates 5 and run `reviewfix eval` on records kept back")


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
