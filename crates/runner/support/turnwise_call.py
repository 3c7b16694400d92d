"""Calls a function-style solution, and prints its result. src/build/harness.rs has the rules."""

import json
import os
import sys
from types import CodeType, ModuleType

# What LeetCode imports, both by name and with `*`. A later one wins a clash.
SUPPLIED = (
    "array string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json builtins typing"
)
SORTED_CONTAINERS = ("SortedList", "SortedDict", "SortedSet")
LEETCODE_DEPTH = 550_000


class Callable(ModuleType):
    """A module such as `bisect`, which also stands for its function of that name."""

    def __call__(self, *arguments: object, **options: object) -> object:
        return getattr(self, self.__name__)(*arguments, **options)


def supplied_names() -> "dict[str, object]":
    names: dict[str, object] = {}
    for name in SUPPLIED.split():
        exec(f"from {name} import *", names)
    for name in SUPPLIED.split():
        names[name] = module = __import__(name)
        if hasattr(module, name):
            names[name] = Callable(name)
            vars(names[name]).update(vars(module))
    for name in SORTED_CONTAINERS:
        # The package may be missing, so it is imported only when it is used.
        names[name] = eval(f"lambda *a, **k: __import__('sortedcontainers').{name}(*a, **k)")
    return names


def plain(value: object) -> object:
    """For a result that JSON has no form for."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__iter__"):
        return list(value.__iter__())
    return float(value) if hasattr(value, "__float__") else repr(value)


class Caller:
    def __init__(self) -> None:
        self.owner, self.name, _, supplies = os.environ["TURNWISE_CALL"].split()
        self.supplied = supplied_names() if supplies == "1" else {}

    def run(self, pieces: "list[CodeType]", names: "dict[str, object]") -> None:
        changed, *arguments = map(json.loads, sys.stdin.buffer.read().splitlines())
        output = os.dup(1)
        os.dup2(2, 1)
        try:
            self.load(pieces, names)
            function = eval(self.name if self.owner == "-" else f"Solution().{self.name}", names)
            result = function(*arguments)
            result = result if changed < 0 else arguments[changed]
            text = json.dumps(
                result, ensure_ascii=False, separators=(",", ":"), default=plain, sort_keys=True
            )
        finally:
            if not sys.stdout.closed:
                sys.stdout.flush()
            os.dup2(output, 1)
            os.close(output)
        with open(1, "w", encoding="utf-8", errors="replace", closefd=False) as file:
            file.write(text + "\n")

    def load(self, pieces: "list[CodeType]", names: "dict[str, object]") -> None:
        sys.modules["solution"] = sys.modules["__main__"]
        names.update(self.supplied, __name__="solution")
        if self.supplied:
            sys.setrecursionlimit(LEETCODE_DEPTH)
        elif hasattr(sys, "set_int_max_str_digits"):
            # Programmers' Python is older than this limit.
            sys.set_int_max_str_digits(0)
        for code in pieces:
            exec(code, names)


def main() -> None:
    del sys.argv[0]
    with open(sys.argv[0], "rb") as file:
        code = compile(file.read(), sys.argv[0], "exec", dont_inherit=True)
    try:
        Caller().run([code], {"__file__": sys.argv[0]})
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != sys.argv[0]:
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)


if __name__ == "__main__":
    main()
