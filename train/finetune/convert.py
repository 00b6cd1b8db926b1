"""Converts a Llama or Qwen2 model to the GGUF file that llama.cpp serves."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import gguf
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from .jsonl import InputError

ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "qwen2": gguf.MODEL_ARCH.QWEN2}

# llama.cpp knows the way that text is split before BPE by a name. Each is told by a part of its definition.
PRE_TOKENIZERS = {
    '"individual_digits": true': "smollm",
    r"\\p{L}+|\\p{N}| ?": "qwen2",
    r"\\p{N}{1,3}| ?": "llama-bpe",
    '"use_regex": true': "gpt-2",
}


class UnsupportedModelError(InputError):
    def __init__(self, source: str, what: str) -> None:
        super().__init__(
            f"cannot write GGUF for a model with {what}: run llama.cpp's convert_hf_to_gguf.py on {source}"
        )


def convert(source: str, file: Path) -> None:
    """Writes the weights with 8 bits each."""
    model, tokenizer = AutoModelForCausalLM.from_pretrained(source, dtype="auto"), AutoTokenizer.from_pretrained(source)
    config = model.config
    if config.model_type not in ARCHITECTURES:
        raise UnsupportedModelError(source, f"the architecture {config.model_type}")
    if config.rope_parameters["rope_type"] != "default":
        raise UnsupportedModelError(source, "scaled rotary embeddings")
    partial = file.with_name(file.name + ".partial")
    writer = gguf.GGUFWriter(partial, config.model_type)
    add_shape(writer, config)
    add_tokenizer(writer, tokenizer, config.vocab_size, source)
    add_weights(writer, model)
    file.parent.mkdir(parents=True, exist_ok=True)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(file)


def add_shape(writer: Any, config: Any) -> None:
    head_size = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)


def add_tokenizer(writer: Any, tokenizer: Any, size: int, source: str) -> None:
    definition = json.loads(tokenizer.backend_tokenizer.to_str())
    splitting = json.dumps(definition["pre_tokenizer"])
    names = [name for part, name in PRE_TOKENIZERS.items() if part in splitting]
    if definition["model"]["type"] != "BPE" or not names:
        raise UnsupportedModelError(source, "this tokenizer")
    # The embedding may have more rows than there are tokens.
    tokens, kinds = [f"[PAD{index}]" for index in range(size)], [gguf.TokenType.UNUSED] * size
    for token, index in definition["model"]["vocab"].items():
        tokens[index], kinds[index] = token, gguf.TokenType.NORMAL
    for added in definition["added_tokens"]:
        tokens[added["id"]] = added["content"]
        kinds[added["id"]] = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(names[0])
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_token_merges([" ".join(pair) for pair in definition["model"]["merges"]])
    writer.add_eos_token_id(tokenizer.eos_token_id)
    writer.add_bos_token_id(tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id)
    writer.add_add_bos_token(tokenizer.encode("") != [])
    if tokenizer.chat_template:
        writer.add_chat_template(tokenizer.chat_template)


def add_weights(writer: Any, model: Any) -> None:
    config = model.config
    names = gguf.get_tensor_name_map(ARCHITECTURES[config.model_type], config.num_hidden_layers)
    heads = {"q_proj": config.num_attention_heads, "k_proj": config.num_key_value_heads}
    eight_bits = gguf.GGMLQuantizationType.Q8_0
    for name, parameter in model.named_parameters():  # A tied output layer is left out, as llama.cpp expects.
        weights = parameter.detach().float()
        if config.model_type == "llama" and (count := heads.get(name.split(".")[-2])):
            weights = interleaved(weights, count)
        target = names.get_name(name, try_suffixes=(".weight", ".bias"))
        if weights.dim() == 2 and weights.shape[1] % gguf.GGML_QUANT_SIZES[eight_bits][0] == 0:
            writer.add_tensor(target, gguf.quantize(weights.numpy(), eight_bits), raw_dtype=eight_bits)
        else:
            writer.add_tensor(target, weights.numpy())


def interleaved(weights: torch.Tensor, heads: int) -> torch.Tensor:
    """transformers rotates a head's first half against its second. llama.cpp's Llama rotates neighbours."""
    return torch.stack(torch.unflatten(weights, 0, (heads, 2, -1)).unbind(1), dim=2).flatten(0, 2)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m finetune.convert", description=__doc__)
    parser.add_argument("model", help="a folder, or a name on huggingface.co")
    parser.add_argument("file", type=Path, help="the GGUF file to write")
    arguments = parser.parse_args()
    try:
        convert(arguments.model, arguments.file)
    except (InputError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
