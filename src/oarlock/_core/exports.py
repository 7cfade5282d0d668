"""The `__all__` of a package that gathers its names from its files."""

from types import ModuleType
from typing import Any


def exported(namespace: dict[str, Any]) -> list[str]:
    """The public names in `namespace`, without modules."""
    return sorted(
        name
        for name, value in namespace.items()
        if name[0] != "_" and not isinstance(value, ModuleType)
    )
