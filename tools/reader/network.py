"""The encoder in torch: a public one, with embeddings for tags and two small heads."""

from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu

from kit.notes.mention import Tag
from kit.notes.scores import ROLES, Says
from kit.notes.tagging import RANKS

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LAYERS = 12
WIDTH, HEAD, PLACES, EPSILON = 384, 32, 256, 1e-12
_IN_BASE = {
    "merge": "attention.output.dense",
    "attended": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "done": "output.LayerNorm",
}
Weights = dict[str, Tensor]


def base_folder() -> Path:
    return Path(snapshot_download(BASE, allow_patterns=["tokenizer.json", "model.safetensors"]))


class Layer(nn.Module):  # type: ignore[misc,unused-ignore]
    """A BERT layer."""

    def __init__(self, heads: int, inner: int) -> None:
        super().__init__()
        self.heads = heads
        self.attend, self.merge = nn.Linear(WIDTH, 3 * heads * HEAD), nn.Linear(heads * HEAD, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, inner), nn.Linear(inner, WIDTH)
        self.attended, self.done = nn.LayerNorm(WIDTH, EPSILON), nn.LayerNorm(WIDTH, EPSILON)

    def forward(self, x: Tensor, padding: Tensor) -> Any:
        q, k, v = self.attend(x).unflatten(2, (3, self.heads, HEAD)).permute(2, 0, 3, 1, 4)
        weights = (q @ k.transpose(2, 3) * HEAD**-0.5 + padding[:, None, None]).softmax(-1)
        x = self.attended(x + dropout(self.merge((weights @ v).transpose(1, 2).flatten(2)), 0.1, self.training))
        return self.done(x + dropout(self.narrow(gelu(self.widen(x))), 0.1, self.training))


class Network(nn.Module):  # type: ignore[misc,unused-ignore]
    """Takes its shape from its weights. Those that are not given start at random."""

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(weights["words.weight"].clone())
        self.places = nn.Embedding(PLACES, WIDTH)
        self.tags, self.ranks = nn.Embedding(len(Tag), WIDTH, 0), nn.Embedding(RANKS, WIDTH, 0)
        for added in (self.tags, self.ranks):
            added.weight.data *= 0.3 * float(self.words.weight.std())
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
        self.layers: Any = nn.ModuleList(
            Layer(weights[f"layers.{n}.merge.weight"].shape[1] // HEAD, len(weights[f"layers.{n}.widen.bias"]))
            for n in range(LAYERS)
        )
        self.says: Any = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, len(Says)))
        self.says[-1].bias.data[:] = -2.5
        self.roles = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, ROLES))
        assert not self.load_state_dict(weights, strict=False).unexpected_keys

    def forward(self, ids: Tensor, tags: Tensor, ranks: Tensor) -> tuple[Tensor, Tensor]:
        x = self.norm(self.words(ids) + self.places.weight[: ids.shape[1]] + self.tags(tags) + self.ranks(ranks))
        padding = (ids == 0).float() * -1e4
        for layer in self.layers:
            x = layer(x, padding)
        pooled = (x + padding[..., None]).amax(1)
        return self.says(torch.cat([x[:, 0], pooled], -1)), self.roles(x)


def base_weights(kept_pieces: list[int]) -> Weights:
    base = load_file(base_folder() / "model.safetensors")
    places = base["embeddings.position_embeddings.weight"][:PLACES] + base["embeddings.token_type_embeddings.weight"][0]
    weights = {"words.weight": base["embeddings.word_embeddings.weight"][kept_pieces], "places.weight": places}
    for part in ("weight", "bias"):
        weights[f"norm.{part}"] = base[f"embeddings.LayerNorm.{part}"]
        for n in range(LAYERS):
            theirs = f"encoder.layer.{n}"
            three = [base[f"{theirs}.attention.self.{name}.{part}"] for name in ("query", "key", "value")]
            weights[f"layers.{n}.attend.{part}"] = torch.cat(three)
            weights |= {f"layers.{n}.{own}.{part}": base[f"{theirs}.{name}.{part}"] for own, name in _IN_BASE.items()}
    return weights
