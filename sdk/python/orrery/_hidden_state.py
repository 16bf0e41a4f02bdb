"""Finds code that would keep something from one callback to the next, outside state."""

import ast
import dis
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

from orrery._errors import SourceError

HINT = "Keep it in the script's state, which is saved, forked and rewound with the world."
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def refuse_hidden_state(path: str, tree: ast.Module, names: dict[str, Any]) -> None:
    """`names` are those of the module, which has just run."""
    for line, what in sorted([*_writes(tree, names, set()), *_closures(path, names)]):
        raise SourceError(path, line, f"this keeps hidden state in {what}", HINT)


def _writes(node: ast.AST, names: dict[str, Any], local: set[str]) -> Iterator[tuple[int, str]]:
    for child in _scope(node):
        if isinstance(child, _FUNCTIONS):
            yield from _writes_of_function(child, names, local)


def _writes_of_function(
    function: ast.FunctionDef | ast.AsyncFunctionDef, names: dict[str, Any], outer: set[str]
) -> Iterator[tuple[int, str]]:
    nodes = list(_scope(function))
    written = [node for node in nodes if isinstance(getattr(node, "ctx", 0), (ast.Store, ast.Del))]
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    local = outer | {node.id for node in written if isinstance(node, ast.Name)}
    local = (local | {node.arg for node in nodes if isinstance(node, ast.arg)}) - shared
    classes = {"type(self)", "self.__class__"}
    if any(ast.unparse(mark) == "classmethod" for mark in function.decorator_list):
        classes |= {argument.arg for argument in function.args.args[:1]}
    for node in written:
        if isinstance(node, ast.Name) and node.id in shared:
            yield node.lineno, f"the module's variable '{node.id}'"
        elif isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value)
            if owner in classes or _is_definition(owner.split("."), names, local):
                yield node.lineno, f"'{owner}.{node.attr}'"
    yield from _writes(function, names, local)


def _scope(node: ast.AST) -> Iterator[ast.AST]:
    """All below it, apart from the insides of functions."""
    waiting = list(ast.iter_child_nodes(node))
    while waiting:
        yield (child := waiting.pop())
        if not isinstance(child, _FUNCTIONS):
            waiting.extend(ast.iter_child_nodes(child))


def _is_definition(path: list[str], names: dict[str, Any], local: set[str]) -> bool:
    value = None if path[0] in local else names.get(path[0])
    for name in path[1:]:
        value = vars(value).get(name) if isinstance(value, (ModuleType, type)) else None
    return isinstance(value, (ModuleType, type, FunctionType))


def _closures(path: str, names: dict[str, Any]) -> Iterator[tuple[int, str]]:
    """A `nonlocal` does harm only in a closure that was made while loading."""
    classes = [value for value in names.values() if isinstance(value, type)]
    for value in [*names.values(), *(one for cls in classes for one in vars(cls).values())]:
        if isinstance(value, FunctionType) and value.__closure__:
            code = value.__code__
            for step in dis.get_instructions(code) if code.co_filename == path else ():
                if step.opname == "STORE_DEREF" and step.argval in code.co_freevars:
                    line = step.positions.lineno if step.positions else None
                    yield line or code.co_firstlineno, f"the closure's variable '{step.argval}'"
