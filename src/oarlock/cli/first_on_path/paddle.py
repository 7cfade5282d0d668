"""`oarlock run` puts this folder first on PYTHONPATH, where it hides an installed PaddlePaddle."""

import oarlock

oarlock.install()
