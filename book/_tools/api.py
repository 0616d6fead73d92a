"""The package's public names, for the API page and the test that each has an example."""

import importlib
import inspect
import pkgutil
import re

import yeanay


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


def section(part: str) -> str:
    """A summary and an entry for each public name that this module or subpackage defines."""
    names = {p: v for p, v in public_names().items() if v.__module__.split(".")[1] == part}
    paths = sorted(names, key=lambda path: (inspect.isclass(names[path]), path.count("."), path))
    lines = [".. autosummary::", "   :nosignatures:", "", *(f"   ~{path}" for path in paths)]
    for path in paths:
        if inspect.isclass(names[path]):
            lines += ["", f".. autoclass:: {path}", "   :members:"]
        else:
            lines += ["", f".. autofunction:: {path}"]
    return "\n".join(["```{eval-rst}", *lines, "```"])
