"""The kernels of NVIDIA GPUs, on CuPy. Importing any file here imports CuPy.

`backend.py` lists the drivers. A driver gets arrays that lie on the current GPU, launches kernels
from `sources/` or calls CuPy, and returns None for arrays that it does not serve. The op's NumPy
kernel or composite then runs, on CuPy arrays, through NumPy's dispatch protocols.
"""
