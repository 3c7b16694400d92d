"""Checks a solution's syntax without running it, and reports as Python itself would.

It also names the modules that the folder's files import and that Python does not have. An
argument such as `3.8` holds the syntax to that older version.
"""

import _ast
import os
import sys


def imports(node: object) -> "list[str]":
    """The `ast` module could walk the tree, but takes longer to import than all this."""
    if isinstance(node, _ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, _ast.ImportFrom):
        return [node.module] if node.module and not node.level else []
    blocks = (getattr(node, name, None) for name in ("body", "orelse", "handlers", "finalbody"))
    inner = (child for block in blocks if isinstance(block, list) for child in block)
    return [name for child in inner for name in imports(child)]


def missing_modules(path: str) -> "set[str]":
    with open(path, "rb") as file:
        source = file.read()
    try:
        compile(source, path, "exec")
        for older in sys.argv[1:]:
            minor = int(older.partition(".")[2])
            compile(source, path, "exec", _ast.PyCF_ONLY_AST, _feature_version=minor)
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    try:
        tree = compile(source, path, "exec", _ast.PyCF_ONLY_AST)
        names = {name.partition(".")[0] for name in imports(tree)}
    except RecursionError:
        return set()
    return {name for name in names if not any(it.find_spec(name, None) for it in sys.meta_path)}


PATHS = [os.path.join(folder, name)[2:] for folder, _, names in os.walk(".") for name in names]
SOURCES = [path for path in PATHS if path.endswith(".py") and not path.startswith("turnwise_")]
for module in sorted(set().union(*map(missing_modules, SOURCES))):
    print("turnwise: no module", module)
