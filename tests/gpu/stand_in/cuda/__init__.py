"""Hides NVIDIA's own package, whose cuDNN must not be given the stand-in's memory."""
