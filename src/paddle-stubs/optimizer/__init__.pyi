# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.optimizer._descent import ASGD as ASGD
from oarlock.optimizer._adaptive import Adadelta as Adadelta
from oarlock.optimizer._adaptive import Adagrad as Adagrad
from oarlock.optimizer._adam import Adam as Adam
from oarlock.optimizer._adam import AdamW as AdamW
from oarlock.optimizer._adam import Adamax as Adamax
from oarlock.optimizer._lbfgs import LBFGS as LBFGS
from oarlock.optimizer._adam import Lamb as Lamb
from oarlock.optimizer._descent import Momentum as Momentum
from oarlock.optimizer._adam import NAdam as NAdam
from oarlock.optimizer.optimizer import Optimizer as Optimizer
from oarlock.optimizer._adam import RAdam as RAdam
from oarlock.optimizer._adaptive import RMSProp as RMSProp
from oarlock.optimizer._descent import Rprop as Rprop
from oarlock.optimizer._descent import SGD as SGD
adadelta: Any
adagrad: Any
adam: Any
adamax: Any
adamw: Any
asgd: Any
fusion_utils: Any
lamb: Any
lbfgs: Any
from . import lr as lr
momentum: Any
nadam: Any
radam: Any
rmsprop: Any
rprop: Any
sgd: Any
