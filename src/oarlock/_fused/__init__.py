"""Fused ops. Each is defined by a composite of primitives, and may have a native kernel."""
