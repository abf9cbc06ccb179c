"""A folder for each feature, with its pure commands and the facts that they record."""

import pkgutil
from importlib import import_module
from types import ModuleType


def import_package(name: str) -> list[ModuleType]:
    """Import every module of a package, which registers the facts, presenters or cogs in it."""
    found = pkgutil.walk_packages(import_module(name).__path__, f"{name}.")
    return [import_module(module.name) for module in found]
