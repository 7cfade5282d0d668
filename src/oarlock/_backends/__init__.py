"""Arrays in, arrays out, on each kind of device. Knows nothing of tensors."""
