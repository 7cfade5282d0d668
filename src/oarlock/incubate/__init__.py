"""What Paddle has not yet moved to its stable modules."""

from oarlock.incubate.optimizer import LookAhead as LookAhead
from oarlock.incubate.optimizer import ModelAverage as ModelAverage

from . import autograd, nn, optimizer
