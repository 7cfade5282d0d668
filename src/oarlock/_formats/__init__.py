"""Bytes to plain records and back. Nothing here knows of tensors."""
