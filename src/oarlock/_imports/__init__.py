"""Paddle's module paths that are no files of ours: its inner modules, and the parts not built."""
