"""Writes the peer of the frame budget to the path given: a 128 x 128 network. Weights do not change its speed."""

import sys
from itertools import pairwise

import numpy as np
import onnx
from onnx import helper, numpy_helper

# The values of a soccer situation with no passing lanes; then whether each of four points is aimed, and where.
WIDTHS = [95, 128, 128, 12]


def main() -> None:
    random = np.random.default_rng(1)
    nodes, weights = [], []
    flowing = "sensors"
    for layer, (inputs, outputs) in enumerate(pairwise(WIDTHS)):
        for name, shape in ((f"weights{layer}", (inputs, outputs)), (f"bias{layer}", (outputs,))):
            weights.append(numpy_helper.from_array(random.normal(0, 0.1, shape).astype(np.float32), name))
        summed = "action" if layer == len(WIDTHS) - 2 else f"sum{layer}"
        nodes.append(helper.make_node("Gemm", [flowing, f"weights{layer}", f"bias{layer}"], [summed]))
        if summed != "action":
            flowing = f"hidden{layer}"
            nodes.append(helper.make_node("Relu", [summed], [flowing]))
    sensors = helper.make_tensor_value_info("sensors", onnx.TensorProto.FLOAT, [1, WIDTHS[0]])
    action = helper.make_tensor_value_info("action", onnx.TensorProto.FLOAT, [1, WIDTHS[-1]])
    graph = helper.make_graph(nodes, "peer", [sensors], [action], weights)
    onnx.save(
        helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 21)]), sys.argv[1]
    )


if __name__ == "__main__":
    main()
