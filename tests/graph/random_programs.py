"""A seeded generator of Python functions with ops, shapes, control flow and writes.

Each takes `x` and `y` of shape [rows, 3] and `w` of shape [3, 3], for any number of rows from 2.
"""

import importlib.util
import random

NAMES = "abc"
EXPRESSIONS = [
    "paddle.tanh({0})",
    "paddle.sin({0}) * {1}",
    "{0} + {1} * {number}",
    "{0} - paddle.cos({1})",
    "{0} / (1 + {1} * {1})",
    "paddle.tanh({0} @ w)",
    "F.linear(paddle.sin({0}), w, w[{column}])",
    "F.softmax({0}, axis={axis})",
    "F.gelu({0})",
    "F.layer_norm({0} + y, [3], w[0], w[1], 0.5)",
    "{0} * {1}.mean(axis={axis}, keepdim=True)",
    "paddle.where({0} > {number}, {0}, paddle.sin({1}))",
    "paddle.sin({0}).reshape([3, -1]).transpose([1, 0]) * 1",
    "paddle.concat([{0}[:, 1:], {1}[:, :1]], axis=1)",
    "paddle.concat([{0}[1:], {1}[:1]])",
    "paddle.cumsum(paddle.sin({0}), axis={axis})",
    "{0}[:, [2, 0, 0]]",
    "{0} + paddle.sin({1}[{1} > {number}].sum())",
    "{0}.detach() * paddle.sin({1})",
    "({0} * {number} if {test} else paddle.sin({1}))",
]
WRITES = [
    "{0}[:, {column}] = paddle.sin({1}[:, 0] * 1)",
    "{0}[1] = w[{column}]",
    "{0}[0].scale_({number})",
    "{0}.transpose([1, 0])[{column}] = {number}",
    "{0}.add_(paddle.cos({1} * 1))",
    "{0}[{1} > {number}] = 0.25",
]
TESTS = [
    "{0}.mean() > {number}",
    "{0}[0, {column}] < {1}[1, 0] + 0.01",
    "{0}.sum() > 0.1 and {1}.max() < 1.2",
    "not {0}[0, 0] > {number} or {1}[1, 1] > 0.51",
]


class Generator:
    def __init__(self, seed):
        self.random, self.loops = random.Random(seed), 0

    def fill(self, templates, first=None):
        template, draw = self.random.choice(templates), self.random
        return template.format(
            first or draw.choice(NAMES),
            draw.choice(NAMES),
            number=round(draw.uniform(-0.9, 0.9), 3),
            axis=draw.randrange(2),
            column=draw.randrange(3),
            test=self.fill(TESTS) if "{test}" in template else "",
        )

    def block(self, depth, in_loop):
        count = self.random.randint(1, 3) if depth else self.random.randint(3, 6)
        lines = [line for _ in range(count) for line in self.statement(depth, in_loop)]
        return [f"    {line}" for line in lines]

    def statement(self, depth, in_loop):
        kinds = {"assign": 6, "write": 3, "jump": 1}
        kinds |= {"if": 2, "while": 1, "for": 1} if depth < 2 else {}
        (kind,) = self.random.choices(list(kinds), list(kinds.values()))
        name = self.random.choice(NAMES)
        if kind == "assign":
            return [f"{name} = {self.fill(EXPRESSIONS)}"]
        if kind == "write":  # to a fresh tensor, since backward refuses a saved one that changed
            return [f"{name} = {name} * 1", self.fill(WRITES, name)]
        if kind == "jump":
            jumps = ["return a * 2, b + c", *(["break", "continue"] * 2 if in_loop else [])]
            return [f"if {self.fill(TESTS)}:", f"    {self.random.choice(jumps)}"]
        if kind == "if":
            first, second = self.block(depth + 1, in_loop), self.block(depth + 1, in_loop)
            return [
                f"if {self.fill(TESTS)}:",
                *first,
                *(["else:", *second] * self.random.randrange(2)),
            ]
        self.loops += 1
        counter, body = f"i{self.loops}", self.block(depth + 1, True)
        if kind == "for":
            count = self.random.choice(["2", f"({name}[0] > 0).astype('int64').sum()"])
            return [f"for {counter} in range({count}):", *body]
        test = f"while {counter} < 3 and ({self.fill(TESTS)}):"
        return [f"{counter} = 0", test, f"    {counter} += 1", *body]


def source(seed):
    return "\n".join(
        [
            "import paddle",
            "import paddle.nn.functional as F",
            "def program(x, y, w):",
            "    a, b, c = x * 1, y * x, paddle.sin(y @ w)",
            *Generator(seed).block(0, False),
            "    return a * b, c * 1",
        ]
    )


def load(seed, folder):
    """The function, from a file, so that its source can be read."""
    path = folder / f"program_{seed}.py"
    path.write_text(source(seed))
    module = importlib.util.module_from_spec(
        spec := importlib.util.spec_from_file_location(path.stem, path)
    )
    spec.loader.exec_module(module)
    return module.program
