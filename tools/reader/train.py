"""Rebuild the reader's encoder and word lists from the training notes: python -m tools.reader.train"""

import argparse
import random
import re
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from corpus.wordings.sets import TRAINING, read_lines
from kit.base.files import shipped
from kit.notes.encoder import MAX_PIECES, MODEL, Pieces, pieces
from kit.notes.mention import UNIT_TAGS, Tag
from kit.notes.scores import Says
from tools.reader.composed import composed
from tools.reader.examples import Example, example, varied
from tools.reader.live import for_concerns, live
from tools.reader.network import LAYERS, Network, base_folder, base_weights
from tools.reader.stored import export
from tools.reader.told import LOOSE, Told, loose, with_earlier_sets, written
from tools.reader.word_weights import write_concerns, write_excuses, write_first_pass
from tools.reader.words import write_pieces, write_words

PIECES_IN_A_BATCH, RATE, LAYER_DECAY = 900, 1.8e-4, 0.94
EASY_SHARE = 0.25
Batch = list[tuple[Example, Pieces, str]]


def lessons(stage: dict[str, Any], rng: random.Random) -> list[Told]:
    """All the stage's notes, the loose and live ones each in a place drawn afresh."""
    told = [each for name in stage["sets"] for each in _written(name)]
    weeks = [each.week for each in told[:700] if len(each.week.entries) > 1]
    told += [each for name in LOOSE for each in loose(name, weeks, rng)]
    return told + [each for name in stage["live"] for each in live(name, rng)]


@cache
def _written(name: str) -> list[Told]:
    return list(written(name))


def batches(told: list[Told], losses: dict[str, float], rng: random.Random) -> list[Batch]:
    """One epoch, varied afresh. Most notes that were easy last time are left out, and like lengths go together."""
    weeks = [each.week for each in told[:700] if len(each.week.entries) > 1]
    asides = [note for note in read_lines(TRAINING / "unrelated.txt") if len(note) < 80]
    chosen = [each for each in told if rng.random() < EASY_SHARE + 7 * losses.get(_name(each), 1)]
    named = [(_name(each), varied(each, asides, rng)) for each in chosen]
    named += [("", each) for each in composed(weeks, len(chosen) // 7, rng)]
    made = ((name, _loosely_named(example(each), rng)) for name, each in named)
    encoded = [(each, found, name) for name, each in made if len((found := pieces(each.tokens)).ids) <= MAX_PIECES]
    encoded.sort(key=lambda row: len(row[1].ids) + rng.uniform(0, 3))
    grouped: list[Batch] = [[]]
    for row in encoded:
        if len(grouped[-1]) * len(row[1].ids) >= PIECES_IN_A_BATCH:
            grouped.append([])
        grouped[-1].append(row)
    rng.shuffle(grouped)
    return grouped


def _name(told: Told) -> str:
    return re.sub(r"[-\d.]+", "", " ".join(told.notes))  # a listed text has other numbers each time


def _loosely_named(made: Example, rng: random.Random) -> Example:
    """Now and then a unit keeps its own words, as it does under a loose name."""
    if rng.random() < 0.08:
        text = made.tagged.text
        kept = (
            m._replace(tag=Tag.UNIT_LOOSE, word=text[m.start : m.end]) if m.tag in UNIT_TAGS[1:3] else m
            for m in made.tagged.mentions
        )
        made.tagged = made.tagged._replace(mentions=tuple(kept))
    return made


def losses_of(network: Network, batch: Batch) -> Tensor:
    """Each note's loss."""
    longest = max(len(found.ids) for _, found, _ in batch)
    ids, tags, ranks = (
        torch.tensor([row[1][n] + [0] * (longest - len(row[1].ids)) for row in batch]) for n in range(3)
    )
    # Unknown words are to be expected, so a few known ones are hidden.
    ids = ids.masked_fill((torch.rand(ids.shape) < 0.02) & (tags == 0) & (ids > 3), 1)
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        says, roles = network(ids, tags, ranks)
    rows, whats, answers = torch.tensor(
        [(row, what, answer) for row, (each, _, _) in enumerate(batch) for what, answer in each.says.items()]
    ).T
    losses = torch.zeros(len(batch)).index_add(0, rows, _cross_entropy(says[rows, whats], answers))
    if either := [row for row, (each, _, _) in enumerate(batch) if each.unclear_or_part_day]:
        odds = says[either][:, [Says.UNCLEAR, Says.PART_DAY]].float().logsumexp(1)
        losses = losses.index_add(0, torch.tensor(either), _cross_entropy(odds, torch.ones(len(either))))
    if questions := [(row, q, found) for row, (each, found, _) in enumerate(batch) for q in each.questions]:
        most = max(len(q.mentions) for _, q, _ in questions)
        at = torch.tensor([[found.mentions[n] for n in (q.mentions * most)[:most]] for _, q, found in questions])
        rows, which, answers = torch.tensor([(row, q.role, q.answer) for row, q, _ in questions]).T
        losses = losses.index_add(0, rows, _cross_entropy(roles[rows[:, None], at, which[:, None]].amax(1), answers))
    return losses


def _cross_entropy(scores: Tensor, answers: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(scores.float(), answers.float(), reduction="none")


def _rates(network: Network) -> Iterator[dict[str, object]]:
    for n, layer in enumerate(network.layers):
        yield {"params": list(layer.parameters()), "lr": RATE * LAYER_DECAY ** (LAYERS - 1 - n)}
    yield {"params": [network.places.weight, *network.norm.parameters()], "lr": RATE / 2}
    new = (network.tags, network.ranks, network.says, network.roles)
    yield {"params": [weights for part in new for weights in part.parameters()], "lr": 5 * RATE}


def trained(network: Network, stage: dict[str, Any], losses: dict[str, float], rng: random.Random) -> Network:
    """The rate falls from `rate[0]` to `rate[1]`. The stage ends on a moving average of its weights."""
    grouped = batches(lessons(stage, rng), losses, rng)
    network.train()
    optimiser = torch.optim.AdamW(list(_rates(network)), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    full = [group["lr"] for group in optimiser.param_groups]
    weights = [each for each in network.parameters() if each.requires_grad]
    average, (first, last), step = [each.detach().clone() for each in weights], stage["rate"], 0
    for epoch in range(stage["epochs"]):
        total, started = 0.0, time.monotonic()
        grouped = batches(lessons(stage, rng), losses, rng) if epoch else grouped
        for n, batch in enumerate(grouped):
            step += 1
            share = min(step / 60, 1) * (first + (last - first) * (epoch + n / len(grouped)) / stage["epochs"])
            for group, rate in zip(optimiser.param_groups, full, strict=True):
                group["lr"] = rate * share
            found = losses_of(network, batch)
            torch.autograd.backward(found.sum() / 32)
            torch.nn.utils.clip_grad_norm_(weights, 4.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            losses.update(zip((name for _, _, name in batch), found.tolist(), strict=True))
            total += found.mean().item()
            if step % 5 == 0:
                for mean, each in zip(average, weights, strict=True):
                    mean.lerp_(each.detach(), max(0.04, 5 / step))
        seen, spent = sum(map(len, grouped)), time.monotonic() - started
        print(f"epoch {epoch + 1}: {seen} notes, loss {total / len(grouped):.3f}, {spent:.0f} s", flush=True)
    for mean, each in zip(average, weights, strict=True):
        each.data.copy_(mean)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--checkpoints", type=Path, help="keep each stage's weights here, and resume from them")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    torch.manual_seed(0)
    network = Network(base_weights(write_pieces(base_folder() / "tokenizer.json")))
    stages, losses = list(with_earlier_sets()), dict[str, float]()
    everything = lessons(stages[-1], random.Random(0))
    write_words(note for told in everything if not told.says.get(Says.FOREIGN) for note in told.notes)
    for number, stage in enumerate(stages, 1):
        kept = options.checkpoints and options.checkpoints / f"stage{number}.pt"
        if kept and kept.exists():
            weights, losses = torch.load(kept, weights_only=True)
            network = Network(weights)
        else:
            network = trained(network, stage, losses, random.Random(number))
            if kept:
                torch.save((network.state_dict(), losses), kept)
    export(network, shipped(MODEL))
    write_first_pass(everything)
    write_concerns([*everything, *for_concerns(random.Random(0))])
    write_excuses(everything)


if __name__ == "__main__":
    main()
