# PGL, unmodified: six kinds of graph convolution trained on a small random graph, pooling over a
# batch of graphs, and a message function of the user's own. It rests on paddle.geometric.
import numpy as np
import pgl
from seeded import grad_norm, report, sample, seed_weights

import paddle

rng = np.random.RandomState(0)
NODES = 40
edges = np.unique(
    np.vstack([rng.randint(0, NODES, (150, 2)), np.arange(NODES).repeat(2).reshape(-1, 2)]), axis=0
)
features = paddle.to_tensor(rng.standard_normal((NODES, 8)).astype("float32"))
labels = paddle.to_tensor(rng.randint(0, 4, NODES))


def graph():
    return pgl.Graph(edges=edges, num_nodes=NODES).tensor()


def train(*convolutions):
    model, g = seed_weights(paddle.nn.LayerList(convolutions)), graph()
    optimizer, losses = paddle.optimizer.Adam(0.01, parameters=model.parameters()), []
    for _ in range(10):
        loss = paddle.nn.functional.cross_entropy(model[1](g, model[0](g, features).tanh()), labels)
        optimizer.clear_grad()
        loss.backward()
        optimizer.step()
        losses.append(float(loss))
    return losses[::3], grad_norm(model)


def gcn():
    return train(pgl.nn.GCNConv(8, 16), pgl.nn.GCNConv(16, 4))


def gat():
    return train(pgl.nn.GATConv(8, 8, 0, 0, num_heads=2), pgl.nn.GATConv(16, 4, 0, 0))


def sage():
    return train(pgl.nn.GraphSageConv(8, 16, "mean"), pgl.nn.GraphSageConv(16, 4, "max"))


def gin():
    return train(pgl.nn.GINConv(8, 16, train_eps=True), pgl.nn.GINConv(16, 4))


def transformer():
    return train(pgl.nn.TransformerConv(8, 8, 2, 0, 0), pgl.nn.TransformerConv(16, 4, 1, 0, 0))


def appnp():
    return train(pgl.nn.GCNConv(8, 4), pgl.nn.APPNP(k_hop=3))


def pooling():
    ring = [pgl.Graph(edges=[(i, (i + 1) % n) for i in range(n)], num_nodes=n) for n in (10, 25, 5)]
    batch = pgl.Graph.batch(ring).tensor()
    return [
        sample(pgl.nn.GraphPool(kind)(batch, features)) for kind in ("sum", "mean", "max", "min")
    ]


def messages():
    g = graph()
    sent = g.send(
        lambda src, dst, edge: {"m": src["h"] * dst["h"]},
        src_feat={"h": features},
        dst_feat={"h": features},
    )
    return sample(
        g.recv(
            lambda message: message.reduce_sum(message.reduce_softmax(message["m"]) * message["m"]),
            sent,
        )
    ), g.indegree().numpy()[:6]


PARTS = [gcn, gat, sage, gin, transformer, appnp, pooling, messages]
if __name__ == "__main__":
    report(**{part.__name__: part() for part in PARTS})
