"""The base of layers that are a function and its options."""

from __future__ import annotations

from typing import Any

from oarlock.nn.layer.layers import Layer


class Configured(Layer):
    """Keeps each setting as an attribute, and shows it in `repr`.

    Programs read and change these attributes, so each has Paddle's name, underscore or not.
    """

    def __init__(self, name: str | None = None, /, **settings: Any) -> None:
        super().__init__()
        self._name, self._setting_names = name, tuple(settings)
        for key, value in settings.items():
            setattr(self, key, value)

    def _settings(self) -> dict[str, Any]:
        """The present settings, as the function's keyword arguments."""
        return {key.lstrip("_"): getattr(self, key) for key in self._setting_names}

    def extra_repr(self) -> str:
        shown = self._settings() | ({"name": self._name} if self._name else {})
        return ", ".join(f"{key}={value}" for key, value in shown.items())
