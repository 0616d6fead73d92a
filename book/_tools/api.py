"""The package's public names, for the API page and the test that each has an example."""

import ast
import doctest
import importlib
import inspect
import pkgutil
import re
from functools import cache

import yeanay

ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot", "yn": "yeanay"}


@cache
def public_names() -> dict[str, object]:
    """Each public function and class, and each class that they return, by its shortest path."""
    packages = [
        importlib.import_module(f"yeanay.{module.name}")
        for module in pkgutil.iter_modules(yeanay.__path__)
        if module.ispkg
    ]
    paths = {}
    for package in (yeanay, *packages):
        for name in getattr(package, "__all__", ()):
            value = getattr(package, name)
            if callable(value):
                paths.setdefault(value, f"{package.__name__}.{name}")
    waiting = list(paths)
    while waiting:
        for result in _results(waiting.pop()):
            if result not in paths:
                paths[result] = f"{result.__module__}.{result.__name__}"
                waiting.append(result)
    return {path: value for value, path in paths.items()}


def _results(value) -> list[type]:
    """The package's classes that this function, or this class's methods, are declared to return."""
    members = vars(value) if inspect.isclass(value) else {"": value}
    returns = [
        getattr(member, "__annotations__", {}).get("return")
        for name, member in members.items()
        if not name.startswith("_")
    ]
    scope = vars(inspect.getmodule(inspect.unwrap(value)))
    classes = [scope.get(word) for word in re.findall(r"\w+", str(returns))]
    return [c for c in classes if inspect.isclass(c) and c.__module__.startswith("yeanay.")]


def missing_imports(docstring: str) -> list[str]:
    """The imports that a docstring's example needs when it is pasted outside its module."""
    source = "".join(example.source for example in doctest.DocTestParser().get_examples(docstring))
    nodes = list(ast.walk(ast.parse(source)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    defined = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    defined |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    imports = {alias: f"import {module} as {alias}" for alias, module in ALIASES.items()}
    for path in public_names():
        package, _, name = path.rpartition(".")
        imports[name] = f"from {package} import {name}"
    needed = {node.id for node in names} - defined
    return [line for name, line in imports.items() if name in needed]


def section(part: str) -> str:
    """A summary and an entry for each public name that this module or subpackage defines."""
    names = {p: v for p, v in public_names().items() if v.__module__.split(".")[1] == part}
    paths = sorted(names, key=lambda path: (inspect.isclass(names[path]), path.count("."), path))
    lines = [".. list-table::", ""]
    for path in paths:
        summary = " ".join(inspect.getdoc(names[path]).split("\n\n")[0].split())
        lines += [f"   * - :py:obj:`~{path}`", f"     - {summary}"]
    for path in paths:
        if inspect.isclass(names[path]):
            lines += ["", f".. autoclass:: {path}", "   :members:"]
        else:
            lines += ["", f".. autofunction:: {path}"]
    return "\n".join(["```{eval-rst}", *lines, "```"])
