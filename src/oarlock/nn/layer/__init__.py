"""Layers, by topic.

Shared arguments:
    device: Where the parameters are kept, such as "cpu" or "gpu:0". None means the current device.
"""
