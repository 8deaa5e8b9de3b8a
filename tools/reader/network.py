"""The encoder in torch: the lower layers of a public one, with embeddings for tags and two small heads."""

from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import BertModel

from kit.notes.mention import Tag
from kit.notes.scores import ROLES, Says
from kit.notes.tagging import RANKS

BASE = "intfloat/e5-small-v2"
LAYERS = 8  # of its 12: what 200 notes a second on one core allows


def base_folder() -> Path:
    return Path(snapshot_download(BASE, allow_patterns=["config.json", "vocab.txt", "model.safetensors"]))


class Network(nn.Module):  # type: ignore[misc,unused-ignore]
    def __init__(self, kept_pieces: list[int]) -> None:
        super().__init__()
        base: Any = BertModel.from_pretrained(base_folder())
        width, self.heads = base.config.hidden_size, base.config.num_attention_heads
        embeddings = base.embeddings
        self.words = nn.Embedding.from_pretrained(embeddings.word_embeddings.weight[kept_pieces].detach())
        places = embeddings.position_embeddings.weight[:256] + embeddings.token_type_embeddings.weight[0]
        self.places = nn.Parameter(places.detach())
        self.tags, self.ranks = nn.Embedding(len(Tag), width, 0), nn.Embedding(RANKS, width, 0)
        for added in (self.tags, self.ranks):
            added.weight.data *= 0.3 * float(self.words.weight.std())
        self.norm, self.layers = embeddings.LayerNorm, base.encoder.layer[:LAYERS]
        self.says = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, len(Says)))
        self.roles = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, ROLES))

    def forward(self, ids: Tensor, tags: Tensor, ranks: Tensor) -> tuple[Tensor, Tensor]:
        x = self.norm(self.words(ids) + self.places[: ids.shape[1]] + self.tags(tags) + self.ranks(ranks))
        padding = (ids == 0).float() * -1e4
        for layer in self.layers:
            own = layer.attention.self
            q, k, v = (
                part(x).reshape(x.shape[0], -1, self.heads, 32).transpose(1, 2)
                for part in (own.query, own.key, own.value)
            )
            weights = q @ k.transpose(2, 3) * 32**-0.5
            if self.training:
                weights = weights + padding[:, None, None]
            x = layer.attention.output((weights.softmax(-1) @ v).transpose(1, 2).flatten(2), x)
            x = layer.output(layer.intermediate(x), x)
        pooled = (x + padding[..., None]).amax(1)
        return self.says(torch.cat([x[:, 0], pooled], -1)), self.roles(x)


def export(network: Network, path: Path) -> None:
    """ONNX with 8-bit weights. Seven bits are used, so that processors without VNNI do not overflow."""
    full = path.with_suffix(".full.onnx")
    names, sample = ["ids", "tags", "ranks"], torch.ones(1, 9, dtype=torch.long)
    axes = {name: {1: "pieces"} for name in [*names, "roles"]}
    torch.onnx.export(
        network.eval(),
        (sample, sample + 1, sample + 2),
        full,
        input_names=names,
        output_names=["says", "roles"],
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
    quantize_dynamic(full, path, ["MatMul", "Gather"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
    full.unlink()
