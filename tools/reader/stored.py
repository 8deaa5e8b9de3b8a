"""The encoder as an ONNX file with 8-bit weights. The graph uses onnxruntime's fused operators."""

from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from tools.reader.network import Network, Weights

FUSED = "com.microsoft"


class _Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights, self.nodes, self.constants = weights, list[Any](), list[Any]()

    def constant(self, name: str, value: Tensor) -> str:
        self.constants.append(numpy_helper.from_array(value.contiguous().numpy(), name))
        return name

    def exact(self, name: str) -> str:
        return self.constant(name, self.weights[name])

    def rounded(self, name: str, most: int) -> tuple[Tensor, Tensor]:
        scale = self.weights[name].abs().amax(1, keepdim=True).clamp(min=1e-8) / most
        return (self.weights[name] / scale).round().to(torch.int8), scale

    def matrix(self, name: str) -> tuple[str, str]:
        """Seven bits are used, so that processors without VNNI do not overflow."""
        steps, scale = self.rounded(name, 64)
        return self.constant(f"{name}:columns", steps.T), self.constant(f"{name}:scale", scale[:, 0])

    def node(self, operator: str, *inputs: str, output: str = "", **settings: Any) -> str:
        output = output or f"x{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **settings))
        return output

    def linear(self, name: str, x: str, output: str = "") -> str:
        inputs = x, *self.matrix(f"{name}.weight"), "", self.exact(f"{name}.bias")
        return self.node("DynamicQuantizeMatMul", *inputs, output=output, domain=FUSED)

    def two_linear(self, first: str, second: str, x: str, output: str = "") -> str:
        return self.linear(second, self.node("Gelu", self.linear(first, x), domain=FUSED), output)

    def normed_sum(self, name: str, x: str, added: str) -> str:
        """Spelt out, because onnxruntime's own layer normalisation is several times slower."""
        x = self.node("Add", x, added)
        x = self.node("Sub", x, self.node("ReduceMean", x, axes=[2]))
        scaled = self.node("Div", self.node("Mul", x, self.exact(f"{name}.weight")), self.spread(x))
        return self.node("Add", scaled, self.exact(f"{name}.bias"))

    def spread(self, x: str) -> str:
        return self.node("Sqrt", self.node("ReduceMean", self.node("Mul", x, x), axes=[2]))

    def attention(self, name: str, x: str, heads: int) -> str:
        steps, scale, zero = rounded = [f"{name}:{part}" for part in ("input", "step", "zero")]
        self.nodes.append(helper.make_node("DynamicQuantizeLinear", [x], rounded))
        matrix, scales = self.matrix(f"{name}.weight")
        inputs = steps, matrix, self.exact(f"{name}.bias"), scale, scales, "", zero
        return self.node("QAttention", *inputs, domain=FUSED, num_heads=heads)

    def embedded(self) -> str:
        steps, scale = self.rounded("words.weight", 127)
        words = self.node("Gather", self.constant("words.weight:rows", steps), "ids")
        scales = self.node("Gather", self.constant("words.weight:scale", scale), "ids")
        words = self.node("Mul", self.node("Cast", words, to=TensorProto.FLOAT), scales)
        length = self.node("Shape", "ids", start=1)
        places = self.node("Slice", self.exact("places.weight"), self.constant("start", torch.tensor([0])), length)
        tags, ranks = (self.node("Gather", self.exact(f"{name}.weight"), name) for name in ("tags", "ranks"))
        return self.normed_sum("norm", self.node("Add", words, places), self.node("Add", tags, ranks))


def export(network: Network, path: Path) -> None:
    graph = _Graph(network.state_dict())
    x = graph.embedded()
    for n, layer in enumerate(network.layers):
        merged = graph.linear(f"layers.{n}.merge", graph.attention(f"layers.{n}.attend", x, layer.heads))
        x = graph.normed_sum(f"layers.{n}.attended", x, merged)
        x = graph.normed_sum(f"layers.{n}.done", x, graph.two_linear(f"layers.{n}.widen", f"layers.{n}.narrow", x))
    first = graph.node("Gather", x, graph.constant("first", torch.tensor(0)), axis=1)
    pooled = graph.node("Concat", first, graph.node("ReduceMax", x, axes=[1], keepdims=0), axis=1)
    graph.two_linear("says.0", "says.2", pooled, "says")
    graph.two_linear("roles.0", "roles.2", x, "roles")
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [1, "pieces"]) for name in ("ids", "tags", "ranks")
    ]
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in ("says", "roles")]
    whole = helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    onnx.save(helper.make_model(whole, opset_imports=versions, ir_version=8), path)
