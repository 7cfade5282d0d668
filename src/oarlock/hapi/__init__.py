"""The high-level interface: `paddle.Model`, `summary` and `flops`."""

from oarlock.hapi.inspection import flops, summary
from oarlock.hapi.model import Model
