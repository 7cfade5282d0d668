"""Graphs: building them from ops, differentiating them, and running them."""
