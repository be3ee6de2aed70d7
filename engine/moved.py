"""Keeps the import paths and names of earlier releases working, from the table in `data/moved.toml`."""

import sys
import tomllib
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.resources import files
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType

_TABLE = tomllib.loads((files("data") / "moved.toml").read_text("utf-8"))
_MODULES: dict[str, str] = _TABLE["modules"]
_NAMES: dict[str, dict[str, str]] = _TABLE["names"]
_MEMBERS: dict[str, dict[str, dict[str, str]]] = _TABLE["members"]


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in _MODULES:
            return ModuleSpec(name, _OldPath())
        if (
            (name in _NAMES or name in _MEMBERS)
            and (spec := PathFinder.find_spec(name, path))
            and spec.origin
        ):
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        return None


class _OldPath(Loader):
    """Gives the moved module itself, so that both paths share every class and cache."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_MODULES[module.__name__])


class _WithOldNames(SourceFileLoader):
    """Loads a module as usual, and has it answer to the names that have left it."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        old_names = _NAMES.get(module.__name__, {})
        for owner, renamed in _MEMBERS.get(module.__name__, {}).items():
            for old, new in renamed.items():
                kind = getattr(module, owner)
                setattr(kind, old, vars(kind).get(new) or _alias(new))

        def find_old_name(name: str) -> object:
            if name not in old_names:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return resolve_name(old_names[name])

        vars(module)["__getattr__"] = find_old_name


def _alias(member: str) -> property:
    return property(attrgetter(member), lambda owner, value: setattr(owner, member, value))
