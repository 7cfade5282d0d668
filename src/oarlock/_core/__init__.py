"""Tensors, the dispatcher and the tape. `docs/architecture.md` follows one op through them."""
