"""Calls a function-style solution and prints its result. src/build/harness/mod.rs has the rules."""

import json
import os
import sys
from collections import deque
from itertools import repeat
from operator import attrgetter
from types import CodeType, ModuleType

# `typing` takes long to import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # Something that the solution has made.
    Own = Any

# What LeetCode imports, both by name and with `*`. A later one wins a clash.
SUPPLIED = (
    "array string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json builtins typing"
)
SORTED_CONTAINERS = ("SortedList", "SortedDict", "SortedSet")
LEETCODE_DEPTH = 550_000
LINKS = {"ListNode": ("next",), "TreeNode": ("left", "right")}
# Strings that stand for bare words until a result is text.
CYCLE, THROWN = "\0cycle", "\0thrown"
IMMUTABLE = {int, bool, float, str, type(None)}


class Callable(ModuleType):
    """A module such as `bisect`, which also stands for its function of that name."""

    def __call__(self, *arguments: object, **options: object) -> object:
        return getattr(self, self.__name__)(*arguments, **options)


def node_classes() -> "dict[str, object]":
    """New ones for each run, since solutions add methods to them."""

    class ListNode:
        def __init__(self, val: object = 0, next: object = None) -> None:
            self.val = val
            self.next = next

    class TreeNode:
        def __init__(self, val: object = 0, left: object = None, right: object = None) -> None:
            self.val = val
            self.left = left
            self.right = right

    return {"ListNode": ListNode, "TreeNode": TreeNode}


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


def cycle_in(slots: "list[Own]", links: int) -> "int | None":
    """The place of the first node that is its own ancestor. One that is only shared is not."""
    places, seen = [place for place, node in enumerate(slots) if node is not None], set()
    for place in places:
        above = place if id(slots[place]) in seen else 0
        while above:
            above = places[(above - 1) // links]
            if slots[above] is slots[place]:
                return place
        seen.add(id(slots[place]))
    return None


def level_order(first: "Own", links: "tuple[str, ...]", likely_length: int) -> "list[object]":
    """A walk that ends has met no cycle, so that is looked for only when it grows long."""
    slots, children, cycle = [first], attrgetter(*links), None
    add = slots.extend if len(links) > 1 else slots.append
    for node in slots:
        if node is not None:
            add(children(node))
            if len(slots) > likely_length:
                cycle, likely_length = cycle_in(slots, len(links)), 4 * len(slots)
                if cycle:
                    break
    values = [None if node is None else node.val for node in slots[:cycle]]
    while len(values) > 1 and values[-1] is None and not cycle:
        values.pop()
    return [*values, CYCLE] if cycle else values


def with_empty_nodes(value: object) -> object:
    if isinstance(value, (list, tuple)):
        return [with_empty_nodes(item) for item in value]
    return [] if value is None else value


class Call:
    """One call of the function, or one object of the class with all its calls."""

    def __init__(self, names: "dict[str, Any]", request: bytes) -> None:
        self.names = names
        self.first_nodes: list[Any] = []
        self.has_named_node = False
        decoder = json.JSONDecoder(object_hook=self.nodes)
        header, *self.arguments = map(decoder.decode, request.decode().split("\n"))
        self.changed, self.are_nodes, self.surveys, seed, _ = header
        if seed:
            __import__("random").seed(seed)

    def nodes(self, tagged: "dict[str, Any]") -> object:
        ((name, values),) = tagged.items()
        if not isinstance(values, list):
            self.has_named_node = True
            return next((node for node in self.first_nodes if node.val == values), None)
        make, links = self.names.get(name) or node_classes()[name], LINKS[name]
        slots = [None if value is None else make(value) for value in values]  # type: ignore[operator]
        nodes = [node for node in slots if node is not None]
        for place, link in enumerate(links):
            deque(map(setattr, nodes, repeat(link), slots[1 + place :: len(links)]), 0)
        self.first_nodes = self.first_nodes or nodes
        return nodes[0] if nodes else None

    def plain(self, value: "Own") -> object:
        """For a result that JSON has no form for."""
        if hasattr(value, "val") and self.has_named_node:
            return value.val
        for links in reversed(LINKS.values()):
            if all(hasattr(value, name) for name in ("val", *links)):
                return level_order(value, links, 4 * len(self.first_nodes))
        if hasattr(value, "tolist"):
            return value.tolist()
        if hasattr(value, "__iter__"):
            return list(value.__iter__())
        return float(value) if hasattr(value, "__float__") else repr(value)

    def spell(self, value: object) -> str:
        return json.dumps(
            value, ensure_ascii=False, separators=(",", ":"), default=self.plain, sort_keys=True
        )

    def of_function(self, function: "Own") -> object:
        result = function(*self.arguments)
        result = result if self.changed < 0 else self.arguments[self.changed]
        return with_empty_nodes(result) if self.are_nodes and not self.has_named_node else result

    def of_class(self, make: "Own") -> object:
        *arguments, names, calls = self.arguments
        made, results = make(*arguments), [None]
        for call in calls:
            keeps_result = call[1]
            try:
                result = getattr(made, names[call[0]])(*call[2:])
            except Exception as error:
                if not self.surveys or isinstance(
                    error, (ImportError, MemoryError, RecursionError)
                ):
                    raise
                result, keeps_result = THROWN, True
            # A later call may change a list that this one has returned.
            if keeps_result and type(result) not in IMMUTABLE:
                result = json.loads(self.spell(result))
            results.append(result if keeps_result else None)
        return results

    def result(self, owner: str, name: str) -> str:
        if name == "-":
            result = self.of_class(self.names[owner])
        else:
            result = self.of_function(
                eval(name if owner == "-" else f"{owner}().{name}", self.names)
            )
        text = self.spell(result)
        for word in (CYCLE, THROWN):
            text = text.replace(json.dumps(word), word[1:])
        return text + "\n"


class Caller:
    def __init__(self) -> None:
        self.owner, self.name, _, supplies = os.environ["TURNWISE_CALL"].split()
        self.supplied = supplied_names() if supplies == "1" else {}

    def run(self, pieces: "list[CodeType]", names: "dict[str, object]") -> None:
        requests = sys.stdin.buffer.read().rstrip().split(b"\n\n")
        output, results = os.dup(1), []
        os.dup2(2, 1)
        try:
            self.load(pieces, names)
            for request in requests:
                results.append(Call(names, request).result(self.owner, self.name))
        finally:
            if not sys.stdout.closed:
                sys.stdout.flush()
            os.dup2(output, 1)
            os.close(output)
            with open(1, "w", encoding="utf-8", errors="replace", closefd=False) as file:
                file.writelines(results)

    def load(self, pieces: "list[CodeType]", names: "dict[str, object]") -> None:
        sys.modules["solution"] = sys.modules["__main__"]
        names.update(self.supplied, __name__="solution")
        if self.supplied:
            names.update(node_classes())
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
