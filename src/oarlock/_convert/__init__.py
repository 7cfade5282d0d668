"""Paddle's and ONNX's ops, to and from ours."""
