"""Turns a graph into a program of Paddle's or of ONNX's."""
