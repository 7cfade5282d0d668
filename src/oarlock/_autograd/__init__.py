"""The two mechanisms that are themselves written in ops: the backward walk, and writes."""
