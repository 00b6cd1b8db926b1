"""Trains a LoRA adapter, with loss on the answers only."""

import hashlib
import json
import math
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from peft import LoraConfig, PeftModel, get_peft_model
from torch.nn import functional
from transformers import AutoModelForCausalLM, Trainer, TrainingArguments, set_seed

from .examples import Encoded, collate
from .jsonl import InputError

RUN_VERSION = 1


@dataclass(frozen=True)
class Plan:
    """All that decides the weights, apart from the examples."""

    base: str
    epochs: float
    learning_rate: float
    batch: int
    rank: int
    seed: int
    change_weight: float


class AnswerTrainer(Trainer):  # type: ignore[misc]  # mypy does not read transformers.
    def compute_loss(
        self, model: Any, inputs: dict[str, Any], return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> torch.Tensor:
        return answer_loss(model, inputs)


def answer_loss(model: Any, batch: dict[str, Any]) -> torch.Tensor:
    """Sums over an answer's tokens. Their mean would make short answers, such as [DELETE], far too probable."""
    labels = batch["labels"]
    logits = model(
        batch["input_ids"], attention_mask=batch["attention_mask"], logits_to_keep=labels.shape[1], use_cache=False
    ).logits
    losses = functional.cross_entropy(logits.flatten(0, 1).float(), labels.flatten(), reduction="none")
    per_example: torch.Tensor = (losses.view_as(labels) * batch["weights"]).sum(1)
    return per_example.mean()


def processes() -> Any:
    """The processes that a launcher started: one for each GPU, or several on the CPU."""
    return PartialState(cpu=not torch.cuda.is_available())


def claim(out: Path, plan: Plan, examples: list[Encoded]) -> None:
    """Makes sure that the checkpoints in the folder, if any, are of this very run."""
    digest = hashlib.sha256(json.dumps([[each.prompt, each.answer] for each in examples]).encode()).hexdigest()
    run, file = {"version": RUN_VERSION, **asdict(plan), "examples": digest}, out / "run.json"
    if latest_checkpoint(out) and file.exists():
        earlier = {"change_weight": 1, **json.loads(file.read_text())}
        if changed := [key for key in run if run[key] != earlier.get(key)]:
            raise InputError(
                f"{out} holds a run with other {' and '.join(changed)}: choose another --out, or delete it"
            )
    elif processes().is_main_process:
        out.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(run, indent=2) + "\n")


def latest_checkpoint(out: Path) -> Path | None:
    """The trainer's state is written last, so a checkpoint that an interrupt cut short has none."""
    folders = [state.parent for state in out.glob("checkpoints/checkpoint-*/trainer_state.json")]
    return max(folders, key=lambda folder: int(folder.name.rpartition("-")[2]), default=None)


def cpu_has_bf16() -> bool:
    """Without these instructions bfloat16 is emulated, and slower than float32."""
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def train(plan: Plan, examples: list[Encoded], out: Path, micro_batch: int, save_steps: int) -> None:
    """Writes out/adapter. It goes on from the latest checkpoint in out."""
    gpu = torch.cuda.is_available()
    bf16 = torch.cuda.is_bf16_supported(including_emulation=False) if gpu else cpu_has_bf16()
    workers = processes().num_processes
    micro_batch = min(micro_batch, max(plan.batch // workers, 1))
    arguments = TrainingArguments(
        output_dir=str(out / "checkpoints"),
        num_train_epochs=plan.epochs,
        learning_rate=plan.learning_rate,
        warmup_steps=math.ceil(0.05 * plan.epochs * len(examples) / plan.batch),
        per_device_train_batch_size=micro_batch,
        gradient_accumulation_steps=max(plan.batch // (micro_batch * workers), 1),
        use_cpu=not gpu,
        bf16=bf16,
        fp16=gpu and not bf16,
        activation_checkpointing=gpu,
        dataloader_pin_memory=gpu,
        ddp_find_unused_parameters=False,
        save_steps=save_steps,
        save_total_limit=2,
        logging_steps=10,
        report_to="none",
        remove_unused_columns=False,
        seed=plan.seed,
    )
    claim(out, plan, examples)
    set_seed(plan.seed)
    dtype = torch.bfloat16 if bf16 else torch.float16 if gpu else torch.float32
    lora = LoraConfig(task_type="CAUSAL_LM", r=plan.rank, lora_alpha=2 * plan.rank, target_modules="all-linear")
    # PyTorch's fused attention is the slower one in bfloat16 on a CPU.
    attention = "eager" if bf16 and not gpu else None
    base = AutoModelForCausalLM.from_pretrained(plan.base, dtype=dtype, attn_implementation=attention)
    model = get_peft_model(base, lora)
    collator = partial(collate, change_weight=plan.change_weight)
    trainer = AnswerTrainer(model=model, args=arguments, train_dataset=examples, data_collator=collator)
    trainer.model_accepts_loss_kwargs = False  # So the trainer averages over the accumulated batches.
    checkpoint = latest_checkpoint(out)
    if checkpoint:
        print(f"Resuming from {checkpoint}", flush=True)
    trainer.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
    trainer.save_model(str(out / "adapter"))


def merge(base: str, adapter: Path, tokenizer: Any, folder: Path) -> None:
    """Writes a plain model, which needs no adapter to be served."""
    model = AutoModelForCausalLM.from_pretrained(base, dtype="auto")
    PeftModel.from_pretrained(model, str(adapter)).merge_and_unload().save_pretrained(folder)
    tokenizer.save_pretrained(folder)
