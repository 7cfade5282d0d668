"""Transforms of functions: mapping over a batch, and derivatives that are carried forward."""
