"""A program that `to_paddle` made, in Paddle 2's ops.

Those name their operands and results, and take as attributes most of what Paddle 3 takes as
constant operands. So a row of `_ROWS` has a word for each operand:

| Word | Meaning |
|---|---|
| `Slot` | It goes into that slot |
| `name|Slot` | It is the attribute `name` if it is constant, and else goes into the slot |
| `name|*Slot` | The same, but the slot takes its elements one by one |
| `name|` | It is that attribute, and must be constant |
"""

import itertools
from typing import Any, NamedTuple

from oarlock._core.dtypes import FLOAT32, INT32, is_floating
from oarlock._errors import Unsupported
from oarlock._formats.programs import (
    Block,
    Double,
    Floats,
    Id,
    Long,
    Operation,
    SavedProgram,
    Sizes,
    Type,
)


class _Row(NamedTuple):
    name: str
    operands: str = "X"
    results: str = "Out"
    renamed: dict[str, str] = {}  # attributes
    added: dict[str, Any] = {}


_UNARY = """abs acos acosh asin asinh assign atan atanh bitwise_not ceil cholesky conj cos cosh
    cumprod digamma erf erfinv exp expm1 fft_c2c fft_c2r fft_r2c floor gelu imag lgamma log log10
    log1p log2 log_softmax logcumsumexp logical_not poisson real relu round rsqrt sigmoid sign silu
    sin sinh softmax sqrt tan tanh trunc"""
_LOWERCASE = "i0 i0e i1 i1e polygamma standard_gamma"
_BINARY = "bitwise_and bitwise_or bitwise_xor complex logical_and logical_or logical_xor solve"
_BROADCASTING = {
    **{name: name for name in ("elementwise_pow", "equal", "less_equal", "less_than", "not_equal")},
    "add": "elementwise_add",
    "divide": "elementwise_div",
    "floor_divide": "elementwise_floordiv",
    "maximum": "elementwise_max",
    "minimum": "elementwise_min",
    "multiply": "elementwise_mul",
    "remainder": "elementwise_mod",
    "subtract": "elementwise_sub",
}
_LAYOUT, _SHAPE = {"data_format": "data_layout"}, "shape|ShapeTensor"
_ENDS = "Input starts|*StartsTensorList ends|*EndsTensorList"

_ROWS: dict[str, _Row] = {
    **{name: _Row(name) for name in _UNARY.split()},
    **{name: _Row(name, "X Y") for name in _BINARY.split()},
    **{name: _Row(old, "X Y", added={"axis": -1}) for name, old in _BROADCASTING.items()},
    **{name: _Row(name, "x", "out") for name in _LOWERCASE.split()},
    **{name: _Row(name, "x y", "out") for name in ("gammaincc", "nextafter")},
    **{name: _Row(name, "x", "out indices") for name in ("cummax", "cummin")},
    **{f"arg{end}": _Row(f"arg_{end}", "X axis|") for end in ("max", "min")},
    **{f"is{kind}": _Row(f"is{kind}_v2") for kind in ("inf", "nan")},
    **{f"conv{n}d": _Row(f"conv{n}d", "Input Filter", "Output") for n in (2, 3)},
    **{name: _Row(name, "X", "Eigenvalues Eigenvectors") for name in ("eig", "eigh")},
    **{
        name: _Row(name, "X ROIs RoisNum", "Out Argmax")
        for name in ("roi_align", "roi_pool", "psroi_pool")
    },
    **{
        name: _Row(name, "X", "Out Mask", {"kernel_size": "ksize"})
        for name in ("max_pool2d_with_index", "max_pool3d_with_index")
    },
    **{
        name: _Row(f"reduce_{name}", "X dim|", "Out", {"keepdim": "keep_dim", "dtype": "out_dtype"})
        for name in ("max", "min", "prod", "sum")
    },
    **{
        f"{kind}_interp": _Row(f"{kind}_interp_v2", "X OutSize SizeTensor Scale", renamed=_LAYOUT)
        for kind in ("bicubic", "bilinear", "nearest", "trilinear")
    },
    **{
        name: _Row(name, "X Scale ZeroPoint", "Y")
        for name in ("dequantize_linear", "quantize_linear")
    },
    "arange": _Row("range", "Start End Step", renamed={"dtype": ""}),
    "argsort": _Row("argsort", "X", "Out Indices"),
    "atan2": _Row("atan2", "X1 X2"),
    "batch_norm": _Row(
        "batch_norm",
        "X Mean Variance Scale Bias",
        "Y MeanOut VarianceOut SavedMean SavedVariance",
        _LAYOUT,
    ),
    "binomial": _Row("binomial", "count prob", "out"),
    "cast": _Row("cast", renamed={"dtype": "out_dtype"}),
    "clip": _Row("clip", "X min|Min max|Max"),
    "concat": _Row("concat", "X axis|"),
    "conv2d_transpose": _Row("conv2d_transpose", "Input Filter output_size|", "Output"),
    "conv3d_transpose": _Row("conv3d_transpose", "Input Filter", "Output"),
    "cumsum": _Row("cumsum", "X axis|"),
    "det": _Row("determinant", "Input"),
    "expand": _Row("expand_v2", "X shape|*expand_shapes_tensor"),
    "gather": _Row("gather", "X Index axis|"),
    "gather_tree": _Row("gather_tree", "Ids Parents"),
    "gaussian": _Row("gaussian_random", _SHAPE),
    "generate_proposals": _Row(
        "generate_proposals_v2",
        "Scores BboxDeltas ImShape Anchors Variances",
        "RpnRois RpnRoiProbs RpnRoisNum",
        {"pre_nms_top_n": "pre_nms_topN", "post_nms_top_n": "post_nms_topN"},
    ),
    "grid_sample": _Row("grid_sampler", "X Grid", "Output"),
    "hardsigmoid": _Row("hard_sigmoid"),
    "hardswish": _Row("hard_swish", added={"threshold": 6.0, "scale": 6.0, "offset": 3.0}),
    "inverse": _Row("inverse", "Input", "Output"),
    "layer_norm": _Row("layer_norm", "X Scale Bias", "Y Mean Variance"),
    "leaky_relu": _Row("leaky_relu", renamed={"negative_slope": "alpha"}),
    "lu": _Row("lu", "X", "Out Pivots Infos", {"pivot": "pivots"}),
    "matmul": _Row(
        "matmul_v2", "X Y", renamed={"transpose_x": "trans_x", "transpose_y": "trans_y"}
    ),
    "matrix_nms": _Row("matrix_nms", "BBoxes Scores", "Out Index RoisNum"),
    "multiclass_nms3": _Row("multiclass_nms3", "BBoxes Scores RoisNum", "Out Index NmsRoisNum"),
    "multinomial": _Row("multinomial", "X num_samples|"),
    "nms": _Row("nms", "Boxes", "KeepBoxesIdxs", {"threshold": "iou_threshold"}),
    "nonzero": _Row("where_index", "Condition"),
    "pad": _Row("pad", "X pad_value|"),
    "pad3d": _Row("pad3d", "X paddings|Paddings", renamed={"pad_value": "value"}),
    "pool2d": _Row("pool2d", "X ksize|"),
    "pool3d": _Row("pool3d", renamed={"kernel_size": "ksize"}),
    "qr": _Row("qr", "X", "Q R"),
    "reshape": _Row("reshape2", "X shape|*ShapeTensor", "Out XShape"),
    "rnn": _Row(
        "rnn", "Input PreState WeightList SequenceLength", "Out DropoutState State Reserve"
    ),
    "scale": _Row("scale", "X scale|"),
    "scatter": _Row("scatter", "X Ids Updates"),
    "scatter_nd_add": _Row("scatter_nd_add", "X Index Updates"),
    "set_value_with_tensor": _Row(
        "set_value", _ENDS.replace("Input", "Input ValueTensor") + " steps|*StepsTensorList"
    ),
    "slice": _Row("slice", _ENDS),
    "slogdet": _Row("slogdeterminant", "Input"),
    "split": _Row("split", "X sections|*SectionsTensorList axis|", added={"num": 0}),
    "squeeze": _Row("squeeze2", "X axes|", "Out XShape"),
    "stack": _Row("stack", "X", "Y"),
    "strided_slice": _Row("strided_slice", f"{_ENDS} strides|*StridesTensorList"),
    "svd": _Row("svd", "X", "U S VH"),
    "svdvals": _Row("svdvals", "x", "s"),
    "topk": _Row("top_k_v2", "X k|K", "Out Indices"),
    "transpose": _Row("transpose2", "X", "Out XShape", {"perm": "axis"}),
    "uniform": _Row("uniform_random", f"{_SHAPE} min| max|"),
    "unsqueeze": _Row("unsqueeze2", "X axes|", "Out XShape"),
    "view_dtype": _Row("view_dtype", "input", "out"),
    "where": _Row("where", "Condition X Y"),
}

# The ops whose integer attributes have 64 bits, except for `seed`.
_WIDE = """arg_max arg_min fft_c2c fft_c2r fft_r2c fill_constant gaussian_random set_value
    uniform_random"""


def _narrow(value: Any, integer: type) -> Any:
    """An attribute in Paddle 2's types: floats of 32 bits, and integers of the given kind."""
    if isinstance(value, list | tuple) and not isinstance(value, Floats):
        return (Sizes if integer is Long else list)(_narrow(item, integer) for item in value)
    if type(value) in (int, Long):
        return integer(value)
    return float(value) if type(value) is Double else value


class _Translator:
    """Restates the program `new` as `old`. An op goes by its method `_name`, or else by its row."""

    def __init__(self, program: SavedProgram, caller: str) -> None:
        self.new, self.caller, self.old = program, caller, SavedProgram(legacy=True)
        self.names: dict[Id, Any] = {}  # a variable, or a list of them
        self.makers = {y: op for op in program.body.walk() for y in op.outputs}
        self.block, self.numbers = self.old.body, itertools.count()
        self.given = {value: name for name, value in program.fetches}

    def variable(self, kind: Any, name: str = "") -> Any:
        if isinstance(kind, list):
            return list(map(self.variable, kind))
        name = name or f"oarlock_tmp_{next(self.numbers)}"
        self.old.types[name] = kind
        return name

    def add(self, name: str, inputs: Any, outputs: Any, blocks: Any = (), **attrs: Any) -> None:
        inputs, outputs = (
            {slot: names if isinstance(names, list) else [names] for slot, names in slots.items()}
            for slots in (inputs, outputs)
        )
        wide = name in _WIDE.split()
        attrs = {
            key: _narrow(value, Long if wide and key != "seed" else int)
            for key, value in attrs.items()
            if key not in ("", "place")
        }
        self.block.operations.append(Operation(name, inputs, outputs, attrs, list(blocks)))

    def simple(self, name: str, inputs: Any, kind: Type, **attrs: Any) -> str:
        result = self.variable(kind)
        self.add(name, inputs, {"Out": result}, **attrs)
        return result

    def cast(self, x: str, dtype: Any) -> str:
        if (kind := self.old.types[x]).dtype == dtype:
            return x
        return self.simple(
            "cast", {"X": x}, Type(dtype, kind.shape), in_dtype=kind.dtype, out_dtype=dtype
        )

    def constant(self, value: Id) -> Any:
        """The number or the numbers in a value, or None if it is computed."""
        op = self.makers.get(value)
        if op is None or op.name not in ("full", "full_int_array"):
            return None
        number = op.attrs["value"]
        return number if op.name != "full" or is_floating(op.attrs["dtype"]) else int(number)

    def filled(self, number: Any, kind: Type) -> str:
        attrs = {"shape": list(kind.shape), "dtype": kind.dtype, "value": float(number)}
        return self.simple("fill_constant", {}, kind, **attrs)

    def elements(self, vector: Id) -> list[str]:
        """The elements of a vector that was stacked, each as int32 of shape [1]."""
        parts = self.makers[self.makers[vector].inputs[0]].inputs
        kind, found = Type(INT32, (1,)), []
        for part in parts:
            if (number := self.constant(part)) is not None:
                found.append(self.filled(number, kind))
                continue
            outputs = {"Out": self.variable(kind), "XShape": self.variable(Type(INT32, (0,)))}
            self.add("reshape2", {"X": self.cast(self.names[part], INT32)}, outputs, shape=[1])
            found.append(outputs["Out"])
        return found

    def run(self, block: Block) -> list[str]:
        """Gives what the block yields."""
        for op in block.operations:
            if op.name == "yield":
                return [self.names[x] for x in op.inputs]
            special = getattr(self, f"_{op.name.removeprefix('builtin.')}", self.by_row)
            self.names.update(zip(op.outputs, special(op), strict=False))
        return []

    def by_row(self, op: Operation) -> list[Any]:
        row, inputs = _ROWS[op.name], {}
        attrs = {row.renamed.get(key, key): value for key, value in op.attrs.items()} | row.added
        for word, value in zip(row.operands.split(), op.inputs, strict=False):
            attribute, either, slot = word.partition("|")
            if value is None:
                continue
            if not either:
                inputs[word] = self.names[value]
            elif (constant := self.constant(value)) is not None:
                attrs[attribute] = constant
            elif not slot:
                raise Unsupported(
                    f"{self.caller}: in a .pdmodel, the {attribute} of {row.name} must be fixed"
                )
            elif slot[0] == "*":
                inputs[slot[1:]] = self.elements(value)
                attrs[attribute] = [-1] * len(inputs[slot[1:]])
            else:
                x = self.names[value]
                inputs[slot] = x if is_floating(self.old.types[x].dtype) else self.cast(x, INT32)
        first = self.new.types[op.inputs[0]]
        attrs |= self.derived(op, first)
        results = [self.variable(self.new.types[y], self.given.get(y, "")) for y in op.outputs]
        outputs = dict(zip(row.results.split(), results, strict=False))
        if "XShape" in row.results:
            outputs["XShape"] = self.variable(Type(first.dtype, (0, *first.shape)))
        if op.name == "batch_norm":  # which updates its statistics in place, were it to train
            outputs |= {"MeanOut": inputs["Mean"], "VarianceOut": inputs["Variance"]}
        self.add(row.name, inputs, outputs, **attrs)
        return results

    def derived(self, op: Operation, first: Any) -> dict[str, Any]:
        """The attributes that repeat what Paddle 3 tells from the operands, or need a type."""
        if op.name.endswith("_interp"):
            return {"scale": Floats(op.attrs["scale"])}
        if op.name in ("cast", "sum"):
            return {"in_dtype": first.dtype}
        if op.name == "set_value_with_tensor":
            return {"dtype": first.dtype}
        if op.name == "strided_slice":
            return {"infer_flags": [-1] * len(op.attrs["axes"]), "decrease_axis": []}
        return {}

    def _combine(self, op: Operation) -> list[Any]:
        return [[self.names[x] for x in op.inputs]]

    def _full(self, op: Operation) -> list[str]:
        return [self.filled(op.attrs["value"], self.new.types[op.outputs[0]])]

    def _full_int_array(self, op: Operation) -> list[str]:
        parts = [self.filled(n, Type(op.attrs["dtype"], (1,))) for n in op.attrs["value"]]
        return [self.simple("concat", {"X": parts}, self.new.types[op.outputs[0]], axis=0)]

    def _multiply(self, op: Operation) -> list[Any]:
        """With oneDNN, Paddle fails on a matmul of a view that was multiplied by a 0-D tensor."""
        (x, y), kind = op.inputs, self.new.types[op.outputs[0]]
        factor = self.constant(y)
        if not factor or kind.dtype != FLOAT32 or self.new.types[y].shape or kind.shape == ():
            return self.by_row(op)
        attrs = {"scale": float(factor), "bias": 0.0, "bias_after_scale": True}
        return [self.simple("scale", {"X": self.names[x]}, kind, **attrs)]

    def _shape64(self, op: Operation) -> list[str]:
        kind = self.new.types[op.outputs[0]]
        sizes = self.simple("shape", {"Input": self.names[op.inputs[0]]}, Type(INT32, kind.shape))
        return [self.cast(sizes, kind.dtype)]

    def _split(self, op: Operation) -> list[Any]:
        return self.by_row(op) if op.name == "split" else self.names[op.inputs[0]]

    def nested(self, block: Block, targets: list[str]) -> tuple[Block, list[str]]:
        """The block, which assigns what it yields to `targets`, and the variables that it takes."""
        outer, self.block, before = self.block, Block(), set(self.old.types)
        for x, target in zip(self.run(block), targets, strict=True):
            self.add("assign", {"X": x}, {"Out": target})
        inner, self.block = _pruned(self.block, set(targets)), outer
        return inner, [name for name in _read(inner.operations) if name in before]

    def _if(self, op: Operation) -> list[str]:
        holds, kinds = self.names[op.inputs[0]], [self.new.types[y] for y in op.outputs]
        arms: list[list[str]] = []
        for block in op.blocks:
            runs = holds
            if arms:  # this is the `else`
                runs = self.simple("logical_not", {"X": holds}, self.old.types[holds])
            arms.append(self.variable(kinds))
            inner, taken = self.nested(block, arms[-1])
            inputs = {"Cond": runs, "Input": taken}
            outputs = {"Out": arms[-1], "Scope": self.variable(None)}
            self.add("conditional_block", inputs, outputs, [inner], is_scalar_condition=True)
        mask = self.cast(holds, INT32)
        return [
            self.simple("select_input", {"X": [other, chosen], "Mask": mask}, kind)
            for chosen, other, kind in zip(*arms, kinds, strict=True)
        ]

    def _while(self, op: Operation) -> list[str]:
        """The operands are copies that nothing else reads, so the loop may write to them."""
        (block,), (holds, *carried) = op.blocks, [self.names[x] for x in op.inputs]
        self.names.update(zip(block.arguments, carried, strict=True))
        self.old.types.update(zip(carried, map(self.new.types.get, op.outputs), strict=True))
        inner, taken = self.nested(block, [holds, *carried])
        inputs = {"Condition": holds, "X": list(dict.fromkeys([*taken, *carried, holds]))}
        outputs = {"Out": [*carried, holds], "StepScopes": self.variable(None)}
        self.add("while", inputs, outputs, [inner], is_test=True)
        return carried


def _read(operations: list[Operation]) -> list[str]:
    return list(dict.fromkeys(x for op in operations for xs in op.inputs.values() for x in xs))


def _pruned(block: Block, wanted: set[str]) -> Block:
    """Without the constants that became attributes."""
    kept: list[Operation] = []
    for op in reversed(block.operations):
        if any(name in wanted for names in op.outputs.values() for name in names):
            kept.append(op)
            wanted.update(_read([op]))
    return Block([], kept[::-1])


def convert(program: SavedProgram, caller: str) -> SavedProgram:
    translator = _Translator(program, caller)
    old = translator.old
    for name, value in (program.feeds | program.parameters).items():
        translator.names[value] = translator.variable(program.types[value], name)
    translator.run(program.body)
    old.feeds = {name: name for name in program.feeds}
    old.parameters, old.frozen = {name: name for name in program.parameters}, program.frozen
    old.fetches = [(name, name) for name, _ in program.fetches]
    old.body = _pruned(old.body, {name for name, _ in program.fetches})
    return old
