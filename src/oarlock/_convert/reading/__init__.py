"""Turns a saved program into a graph."""
