"""Make the encoder faster: drop the heads and inner units that the loss misses least, and refit those that stay."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import torch
from torch import Tensor

from tools.reader.network import HEAD, WIDTH, Network

GROUP = {"merge": HEAD, "narrow": 16}  # inputs that stay or go together; products run fastest in sixteens
MATRICES = {"merge": 4, "narrow": 2}  # rows or columns that each such input costs


class _Usage:
    """What flowed into one linear map, and how much each part of it mattered."""

    def __init__(self, kind: str, linear: Any) -> None:
        size = linear.in_features
        self.kind, self.linear, self.together = kind, linear, HEAD if kind == "merge" else 1
        self.worth, self.products = torch.zeros(size // self.together), torch.zeros(size + 1, size + 1)
        self.hook = linear.register_forward_pre_hook(self.watch)

    def watch(self, _: object, inputs: tuple[Tensor]) -> None:
        x = inputs[0].detach().float()
        rows = torch.nn.functional.pad(x.flatten(0, 1), (0, 1), value=1)
        self.products += rows.T @ rows
        # The mean is not at stake: the bias takes it over.
        centred = x - self.products[-1, :-1] / self.products[-1, -1]
        inputs[0].register_hook(partial(self.weigh, centred))

    def weigh(self, x: Tensor, gradient: Tensor) -> None:
        self.worth += (x * gradient).sum(1).unflatten(1, (-1, self.together)).sum(2).abs().sum(0)

    def groups(self) -> Iterator[tuple[float, Tensor]]:
        """The inputs of each group, best first, with their worth for their cost."""
        for group in self.worth.argsort(descending=True).split(GROUP[self.kind] // self.together):
            inputs = (group[:, None] * self.together + torch.arange(self.together)).flatten()
            # Units' effects are unrelated, and so add up in squares.
            yield float(self.worth[group].norm()) / (len(inputs) * MATRICES[self.kind]) ** 0.5, inputs

    def refitted(self, kept: Tensor) -> tuple[Tensor, Tensor]:
        """The weights and bias that give most nearly the same output from the kept inputs alone."""
        whole = torch.cat([self.linear.weight, self.linear.bias[:, None]], 1).detach().double()
        kept, products = torch.cat([kept, torch.tensor([len(self.products) - 1])]), self.products.double()
        products += 0.003 * products.diagonal()[:-1].mean() * torch.eye(len(products))
        fitted = torch.linalg.solve(products[kept][:, kept], products[kept] @ whole.T).T.float()
        return fitted[:, :-1], fitted[:, -1]


def pruned(network: Network, losses: Iterable[Tensor], size: int) -> Network:
    """The network with about `size` weights left in its layers. `losses` runs it, a batch at a time."""
    usages = {(n, kind): _Usage(kind, getattr(each, kind)) for n, each in enumerate(network.layers) for kind in GROUP}
    network.eval()
    for loss in losses:
        torch.autograd.backward(loss)
    ranked = [
        (worth if rank > 1 else float("inf"), place, inputs)
        for place, usage in usages.items()
        for rank, (worth, inputs) in enumerate(usage.groups())
    ]
    chosen: dict[tuple[int, str], list[Tensor]] = {place: [] for place in usages}
    for _, place, inputs in sorted(ranked, key=lambda row: -row[0]):
        if size > 0:
            chosen[place].append(inputs)
            size -= len(inputs) * MATRICES[place[1]] * WIDTH
    weights = network.state_dict()
    for (n, kind), usage in usages.items():
        usage.hook.remove()
        kept = rows = torch.cat(chosen[n, kind]).sort().values
        weights[f"layers.{n}.{kind}.weight"], weights[f"layers.{n}.{kind}.bias"] = usage.refitted(kept)
        if kind == "merge":
            rows = torch.cat([kept + third * usage.linear.in_features for third in range(3)])
        for part in ("weight", "bias"):
            name = f"layers.{n}.{'attend' if kind == 'merge' else 'widen'}.{part}"
            weights[name] = weights[name][rows]
    return Network(weights)
