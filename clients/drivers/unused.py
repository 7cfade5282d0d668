"""Empty stand-ins for packages that a library imports at load and that its driver never uses."""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType


class Anything(type):
    def __getattr__(cls, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return Anything(name, (), {"__init__": lambda self, *args, **kwargs: None})


class Empty(ModuleType):
    __getattr__ = Anything.__getattr__


class Finder:
    def __init__(self, names):
        self.names = names

    def find_spec(self, name, path=None, target=None):
        return ModuleSpec(name, self, is_package=True) if name.split(".")[0] in self.names else None

    def create_module(self, spec):
        return Empty(spec.name)

    def exec_module(self, module):
        pass


def stand_in(names):
    sys.meta_path.insert(0, Finder(names.split()))
