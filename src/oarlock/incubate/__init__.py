"""What Paddle has not yet moved to its stable modules."""

from oarlock.incubate import nn, optimizer
from oarlock.incubate.optimizer import LookAhead, ModelAverage
