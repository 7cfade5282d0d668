"""`import paddle` gives oarlock. An installed PaddlePaddle, being a package, takes precedence."""

import oarlock

oarlock.install()
