"""Optimizers, for eager tensors (`step`) and for Programs (`minimize`).

Shared arguments:
    learning_rate: The size of a step: a number, or a schedule of `paddle.optimizer.lr`.
    parameters: The tensors to train, such as `layer.parameters()`, or groups of them: dicts of
        "params" and any options that differ for those. A group's "learning_rate" multiplies the
        optimizer's. In static mode None means all parameters of the Program.
    weight_decay: A regularizer such as `L2Decay`, whose term is added to each gradient after
        clipping. A number is the coefficient of an `L2Decay`. A parameter's own regularizer is used
        instead, if it has one.
    grad_clip: What limits the gradients before a step, such as `nn.ClipGradByGlobalNorm(1.0)`.
    multi_precision: Whether a 16-bit parameter is updated through a float32 master copy.
    use_multi_tensor: Has no effect. In Paddle it only tunes speed.
    epsilon: A small number that keeps the divisor of the update away from zero.
    beta1: The share of the gradient's running mean that a step keeps, in [0, 1).
    beta2: The same for the running mean of its square.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.optimizer import lr
from oarlock.optimizer._adam import Adam, Adamax, AdamW, Lamb, NAdam, RAdam
from oarlock.optimizer._adaptive import Adadelta, Adagrad, RMSProp
from oarlock.optimizer._descent import ASGD, SGD, Momentum, Rprop
from oarlock.optimizer._lbfgs import LBFGS
from oarlock.optimizer.optimizer import Optimizer

__all__ = [
    "ASGD",
    "LBFGS",
    "SGD",
    "Adadelta",
    "Adagrad",
    "Adam",
    "AdamW",
    "Adamax",
    "Lamb",
    "Momentum",
    "NAdam",
    "Optimizer",
    "RAdam",
    "RMSProp",
    "Rprop",
    "lr",
]

_explain(globals())
