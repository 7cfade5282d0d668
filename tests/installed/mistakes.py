"""mypy and pyright must refuse each line that ends in a comment, and no other."""

import paddle.nn as nn
import paddle.nn.functional as F
from paddle.optimizer.lr import StepDecay

import paddle

x = paddle.zeros(2, 3, dtype="float32").sum(dim=0)
nn.Conv2D("3", 8, 3)  # a string for a count
nn.Linear(3)  # an argument is missing
nn.Conv2DD(3, 8, 3)  # no such layer
F.softmax(x, axis="last")  # a string for an axis
x.reshape(2.5)  # a float for a shape
StepDecay(0.1, step_sise=3)  # no such keyword
text: str = paddle.exp(x)  # the result is a tensor
count: int = nn.Linear(3, 4)  # and this a layer
