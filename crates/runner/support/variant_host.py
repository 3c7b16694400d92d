"""Runs edited sources, one for each request, all in one process. src/variants.rs has the rules.

With a second argument it runs just one, and takes no requests.
"""

import gc
import os
import re
import signal
import sys
import time
import warnings
from collections import defaultdict
from functools import lru_cache
from types import CodeType

from turnwise_case import REPLIES, REQUESTS, Solution, Streams

OUT_OF_TIME = 124
FOLDER = os.path.dirname(sys.argv[1])
BEFORE_A_STATEMENT = re.compile(r"\n(?=\w)(?!(?:else|elif|except|finally)\b)")


class Probe:
    """What an edited source may call."""

    def __init__(self, nth: int, nudge: int, seconds: float) -> None:
        self.countdown, self.amount = nth, nudge
        self.counts: defaultdict[int, int] = defaultdict(int)
        self.times: defaultdict[int, int] = defaultdict(int)
        self.last, self.since = -1, 0
        self.stop, self.is_late = time.process_time() + seconds, False

    def hit(self, statement: int) -> None:
        self.counts[statement] += 1
        self.last = statement

    def timed_hit(self, statement: int) -> None:
        self.times[self.last] += time.perf_counter_ns() - self.since
        self.hit(statement)
        self.since = time.perf_counter_ns()

    def nudge(self) -> int:
        self.countdown -= 1
        return 0 if self.countdown else self.amount

    def seen(self, number: int, value: object) -> object:
        if isinstance(value, (float, type(None))) or (isinstance(value, int) and abs(value) < 1e30):
            print("turnwise-value", number, value, file=sys.stderr)
        elif isinstance(value, str) and len(value) <= 30:
            print("turnwise-value", number, repr(value), file=sys.stderr)
        elif hasattr(value, "__len__") and not isinstance(value, type):
            print("turnwise-length", number, value.__len__(), file=sys.stderr)
        return value

    def report(self) -> None:
        if self.last >= 0:
            self.times[self.last] += self.since and time.perf_counter_ns() - self.since
            lines = [f"turnwise-hit {it} {n} {self.times[it]}\n" for it, n in self.counts.items()]
            sys.stderr.write("".join(lines) + f"turnwise-last {self.last}\n")

    def look_at_the_time(self, *_: object) -> None:
        if time.process_time() > self.stop:
            self.is_late = True
            raise SystemExit(OUT_OF_TIME)


@lru_cache(maxsize=1000)
def compiled(text: str) -> "CodeType | None":
    try:
        return compile(text, sys.argv[0], "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=1)
def pieces(source: str) -> "list[CodeType] | None":
    """Each top-level statement is compiled alone, so an edit costs only the one that it is in."""
    found, text = [], ""
    for statement in BEFORE_A_STATEMENT.split(source):
        text += statement + "\n"
        code = compiled(text)
        if code:
            found.append(code)
            text = ""
    return None if text else found


def set_timer(seconds: float) -> None:
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_REAL, seconds, 0.001)


def run_case() -> int:
    os.lseek(CHOICE, 0, os.SEEK_SET)
    header, _, source = os.read(CHOICE, os.fstat(CHOICE).st_size).decode().partition("\n")
    _, _, nth, nudge, microseconds, is_timed = map(int, header.split())
    code = pieces(source)
    if code is None:
        return 1
    probe = Probe(nth, nudge, microseconds / 1e6)
    hit = probe.timed_hit if is_timed else probe.hit
    SOLUTION.at_start.update(turnwise_hit=hit, turnwise_nudge=probe.nudge, turnwise_seen=probe.seen)
    if hasattr(signal, "SIGALRM"):
        signal.signal(signal.SIGALRM, probe.look_at_the_time)
    with STREAMS:
        try:
            set_timer(microseconds / 1e6)
            status = SOLUTION.run(code)
        except SystemExit:
            status = OUT_OF_TIME
        finally:
            probe.stop = float("inf")
            set_timer(0)
    probe.report()
    sys.stderr.flush()
    sys.setrecursionlimit(DEPTH)
    # A file in a cycle would otherwise flush, or close its descriptor, during the next case.
    gc.collect()
    return OUT_OF_TIME if probe.is_late else status


def import_ahead() -> None:
    """So that no case's time includes it."""
    with open(sys.argv[0], errors="replace") as file:
        names = re.findall(r"(?m)^\s*(?:import|from) +([\w.]+(?: *, *[\w.]+)*)", file.read())
    for name in ",".join(names).replace(" ", "").split(","):
        if not os.path.exists(os.path.join(FOLDER, name + ".py")):
            try:
                __import__(name)
            except Exception:
                continue


del sys.argv[0]
IS_ONCE = bool(sys.argv[1:])
del sys.argv[1:]
warnings.simplefilter("ignore")
sys.excepthook = lambda *_: None
CHOICE = os.open(os.path.join(FOLDER, "turnwise-choice"), os.O_RDONLY | getattr(os, "O_BINARY", 0))
SOLUTION, STREAMS, DEPTH = Solution(sys.argv[0]), Streams(), sys.getrecursionlimit()
import_ahead()
if IS_ONCE:
    os._exit(run_case())
if hasattr(gc, "freeze"):
    gc.freeze()
os.write(REPLIES, b"ready\n")
while os.read(REQUESTS, 1):
    os.write(REPLIES, b"%d 0\n" % run_case())
