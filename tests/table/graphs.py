"""Messages along the edges of a graph, and its subgraphs."""

import numpy as np

import paddle
from table import Case

SOURCES, TARGETS, SEGMENTS = np.array([[0, 1, 2, 0, 3], [1, 2, 1, 0, 1], [0, 0, 2, 2, 3]])
ROW, COLPTR, NODES = np.array([3, 1, 0, 2, 3, 0]), np.array([0, 2, 2, 5, 6]), np.array([2, 1, 0])
NEIGHBOURS, COUNTS = np.array([0, 2, 3, 3, 1]), np.array([3, 0, 2], "int32")
RENUMBERED = np.array([2, 0, 3, 3, 1]), np.array([0, 0, 0, 2, 2]), np.array([2, 1, 0, 3])
MESSAGES = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "div": np.divide}


def reduced(how, rows, ids, count=4):
    groups = [rows[ids == number] for number in range(count)]
    return np.stack([getattr(np, how)(g, 0) if len(g) else 0 * rows[0] for g in groups])


def reductions(how, message):
    combine = MESSAGES[message]
    for module in ("geometric", "incubate"):
        yield Case(
            f"{module}.segment_{how}", [(5, "n"), SEGMENTS], lambda x, ids: reduced(how, x, ids)
        )
    for name, option in (
        ("geometric.send_u_recv", "reduce_op"),
        ("incubate.graph_send_recv", "pool_type"),
    ):
        yield Case(
            name,
            [(4, "n"), SOURCES, TARGETS],
            lambda x, sources, targets: reduced(how, x[sources], targets, 6),
            {option: how, "out_size": 6},
        )
    yield Case(
        "geometric.send_ue_recv",
        [(4, "n", 1), (5, 2), SOURCES, TARGETS],
        lambda x, y, sources, targets: reduced(how, combine(x[sources], y[:, None]), targets),
        {"message_op": message, "reduce_op": how},
    )
    yield Case(
        "geometric.send_uv",
        [(4, "n"), (4, 1), SOURCES, TARGETS],
        lambda x, y, sources, targets: combine(x[sources], y[targets]),
        {"message_op": message},
    )


def of_integers(name, inputs, results, **options):
    return Case(name, inputs, lambda *_: results, order=0, **options)


CASES = [
    *[
        c
        for pair in zip(("sum", "mean", "max", "min"), MESSAGES, strict=True)
        for c in reductions(*pair)
    ],
    of_integers("geometric.reindex_graph", [NODES, NEIGHBOURS, COUNTS], RENUMBERED),
    of_integers("incubate.graph_reindex", [NODES, NEIGHBOURS, COUNTS], RENUMBERED),
    of_integers(
        "geometric.reindex_heter_graph",
        [NODES, NEIGHBOURS, COUNTS],
        (*(np.tile(ends, 2) for ends in RENUMBERED[:2]), RENUMBERED[2]),
        call=lambda x, found, counts: paddle.geometric.reindex_heter_graph(
            x, [found] * 2, [counts] * 2
        ),
    ),
    of_integers("geometric.sample_neighbors", [ROW, COLPTR, NODES], (NEIGHBOURS, COUNTS)),
    of_integers("incubate.graph_sample_neighbors", [ROW, COLPTR, NODES], (NEIGHBOURS, COUNTS)),
    of_integers(
        "geometric.weighted_sample_neighbors",
        [ROW, COLPTR, np.array([1, 1, 1e-30, 1, 1, 1]), NODES],
        (NEIGHBOURS[1:], np.array([2, 0, 2], "int32")),
        kwargs={"sample_size": 2},
    ),
    of_integers(
        "incubate.graph_khop_sampler",
        [ROW, COLPTR, np.array([0])],
        (np.array([[2], [1], [0]]), np.array([[0], [0], [2]]), np.array([0, 1, 3]), np.array([0])),
        kwargs={"sample_sizes": [2, 2]},
    ),
]
