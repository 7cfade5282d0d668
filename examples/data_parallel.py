"""Train on the digits in several processes, and resume from a checkpoint.

python -m paddle.distributed.launch --nproc_per_node 2 examples/data_parallel.py
"""

import argparse
import os

import numpy as np
import paddle.distributed as dist
from sklearn.datasets import load_digits

import paddle
from paddle import nn

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--epochs", type=int, default=6)
parser.add_argument("--checkpoint", help="a file that is written after each epoch and resumed from")
options = parser.parse_args()

dist.init_parallel_env()
first = dist.get_rank() == 0
paddle.seed(0)

images, labels = load_digits(return_X_y=True)
images = (images / 16).astype(np.float32).reshape(-1, 1, 8, 8)
held_out = np.arange(len(labels)) % 5 == 0
samples = paddle.io.TensorDataset([images[~held_out], labels[~held_out]])
batch_size = max(1, 64 // dist.get_world_size())
sampler = paddle.io.DistributedBatchSampler(samples, batch_size, shuffle=True)
loader = paddle.io.DataLoader(samples, batch_sampler=sampler)

network = nn.Sequential(
    nn.Conv2D(1, 16, 3, padding=1, bias_attr=False),
    nn.SyncBatchNorm(16),
    nn.ReLU(),
    nn.Conv2D(16, 32, 3, stride=2, padding=1),
    nn.ReLU(),
    nn.Flatten(),
    nn.Linear(512, 10),
)
model = paddle.DataParallel(network)
optimizer = paddle.optimizer.AdamW(0.005, parameters=model.parameters())

start = 0
if options.checkpoint and os.path.exists(options.checkpoint):
    saved = paddle.load(options.checkpoint)
    model.set_state_dict(saved["model"])
    optimizer.set_state_dict(saved["optimizer"])
    start = saved["epochs"]

steps = 0
for epoch in range(start, options.epochs):
    sampler.set_epoch(epoch)
    for x, y in loader:
        loss = nn.functional.cross_entropy(model(x), y)
        loss.backward()  # which also averages the gradients over the ranks
        optimizer.step()
        optimizer.clear_grad()
        steps += 1
    dist.all_reduce(loss, dist.ReduceOp.AVG)
    if first:
        print(f"epoch {epoch + 1}: loss {loss.item():.4f}")
    if first and options.checkpoint:
        state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
        paddle.save({**state, "epochs": epoch + 1}, options.checkpoint)

if first:
    size = sum(x.numpy().nbytes for x in model.parameters() if not x.stop_gradient)
    print(f"{dist.get_world_size()} ranks averaged {steps * size} bytes of gradients")
    model.eval()
    guesses = model(paddle.to_tensor(images[held_out])).argmax(1).numpy()
    print(f"test accuracy: {np.mean(guesses == labels[held_out]):.4f}")
