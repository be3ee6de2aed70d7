"""The import paths, names and signatures that other programs may rely on, as JSON."""

import ast
import inspect
import pkgutil
from collections.abc import Callable, Iterator
from enum import Enum
from importlib import import_module
from types import ModuleType
from typing import Any

import msgspec

PACKAGES = ("engine", "render", "bot.tables")


class Frozen(msgspec.Struct, omit_defaults=True):
    path: str
    """As `pkgutil.resolve_name` takes it: `engine.game`, or `engine.game:apply`."""
    parameters: list[str] | None = None
    """As in a `def`, with `=` after those that have a default."""
    members: list[str] | None = None


def imports() -> Iterator[Frozen]:
    for module in _modules():
        yield Frozen(module.__name__)
        for name in _defined_in(module):
            yield from _describe(f"{module.__name__}:{name}", getattr(module, name))
    yield from _describe("bot.app:create_bot", pkgutil.resolve_name("bot.app:create_bot"))


def parameters_of(function: Callable[..., Any]) -> list[str]:
    written: list[str] = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and not any(each.startswith("*") for each in written):
            written.append("*")
        bare = parameter.replace(annotation=parameter.empty, default=parameter.empty)
        written.append(str(bare) if parameter.default is parameter.empty else f"{bare}=")
    return written


def members_of(kind: type) -> list[str]:
    """Its fields, methods and properties, and what its `__init__` sets."""
    names = {*vars(kind), *inspect.get_annotations(kind)}
    if issubclass(kind, Enum):
        names |= set(kind.__members__)
    initializer = vars(kind).get("__init__")
    # A dataclass's has no source, and a protocol's is the standard library's.
    if inspect.isfunction(initializer) and initializer.__code__.co_filename == _file_of(kind):
        for node in ast.walk(ast.parse(f"if True:\n{inspect.getsource(initializer)}")):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self":
                names.add(node.attr)
    return sorted(name for name in names if not name.startswith("_"))


def _file_of(kind: type) -> str | None:
    return import_module(kind.__module__).__file__


def _modules() -> Iterator[ModuleType]:
    for name in PACKAGES:
        package = import_module(name)
        yield package
        for found in pkgutil.walk_packages(package.__path__, f"{name}."):
            yield import_module(found.name)


def _defined_in(module: ModuleType) -> list[str]:
    """Its own public names and those that it exports, without the ones that it only imports."""
    names = list(getattr(module, "__all__", ()))
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                names += [each.id for each in ast.walk(target) if isinstance(each, ast.Name)]
    return [name for name in names if not name.startswith("_")]


def _describe(path: str, value: object) -> Iterator[Frozen]:
    if inspect.isclass(value):
        inherited = issubclass(value, Enum | Exception) and "__init__" not in vars(value)
        yield Frozen(path, None if inherited else parameters_of(value), members_of(value))
        for name, member in vars(value).items():
            if inspect.isfunction(member) and not name.startswith("_"):
                yield Frozen(f"{path}.{name}", parameters_of(member))
    elif inspect.isfunction(getattr(value, "__wrapped__", value)) and callable(value):
        yield Frozen(path, parameters_of(value))
    else:
        yield Frozen(path)
