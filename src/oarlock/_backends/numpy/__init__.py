"""The kernels that define the ops, for every dtype, and for any array that speaks NumPy."""
