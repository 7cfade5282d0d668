"""Layers, by topic."""
