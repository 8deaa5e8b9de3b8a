"""Write a SmolLM2 model from Hugging Face as a 4-bit GGUF file. tools/local_model.py runs this."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

Weights = NDArray[np.float32]


def tensors(path: str) -> Iterator[tuple[str, Weights]]:
    """NumPy has no bfloat16, which is the upper half of a float32."""
    data = np.memmap(path, mode="r")
    size = int.from_bytes(data[:8].tobytes(), "little")
    for name, tensor in json.loads(data[8 : 8 + size].tobytes()).items():
        if name != "__metadata__":
            if tensor["dtype"] != "BF16":
                sys.exit(f"{name} is {tensor['dtype']}, and only BF16 is read.")
            start, end = (8 + size + offset for offset in tensor["data_offsets"])
            halves = np.asarray(data[start:end]).view(np.uint16).astype(np.uint32)
            yield name, (halves << np.uint32(16)).view(np.float32).reshape(tensor["shape"])


def interleaved(weights: Weights, heads: int) -> Weights:
    """llama.cpp rotates neighbouring pairs of a head's rows, where Hugging Face rotates its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_tokenizer(writer: Any, tokenizer: dict[str, Any], settings: dict[str, Any]) -> None:
    ids = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(ids[settings["bos_token"]])
    writer.add_eos_token_id(ids[settings["eos_token"]])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])


def convert(model: str, out: Path) -> None:
    config, tokenizer, settings = (
        json.loads(Path(hf_hub_download(model, f"{name}.json")).read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    scratch = out.with_suffix(".part")
    writer = gguf.GGUFWriter(scratch, "llama")
    writer.add_name(model)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    add_tokenizer(writer, tokenizer, settings)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in tensors(hf_hub_download(model, "model.safetensors")):
        if (layer := name.split(".")[-2]) in heads:
            weights = interleaved(weights, heads[layer])
        # Four bits halve the time on one core. The embeddings, which also choose each token, keep eight.
        kind = gguf.GGMLQuantizationType["F32" if weights.ndim == 1 else "Q8_0" if layer == "embed_tokens" else "Q4_0"]
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    scratch.replace(out)


if __name__ == "__main__":
    convert(sys.argv[1], Path(sys.argv[2]))
