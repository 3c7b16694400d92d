"""Prints the seconds a case takes `oj generate-input --hack-actual`, with two jobs.

Usage: hack.py SOLUTION_COMMAND REFERENCE_COMMAND
"""

import importlib
import logging
import os
import shlex
import sys
import tempfile
import threading
import time
from pathlib import Path

SECONDS = 3

oj = importlib.import_module("onlinejudge_command.main")
hacking = importlib.import_module("onlinejudge_command.subcommand.generate_input")
try_once = hacking.try_hack_once
finished: list[float] = []


def counted(*arguments: object, **options: object) -> object:
    failure = try_once(*arguments, **options)
    if failure is not None:
        os._exit(1)
    finished.append(time.perf_counter())
    return failure


def report() -> None:
    times = list(finished)
    print((times[-1] - times[0]) / (len(times) - 1), flush=True)
    # On a right solution it would go on for ever.
    os._exit(0)


vars(hacking)["try_hack_once"] = counted
# Its check for a newer version would go online.
vars(oj.update_checking)["run"] = lambda: True
logging.disable(logging.WARNING)
script = Path(__file__).with_name("generate.py")
generator = shlex.join([sys.executable, str(script), "gears"])
programs = ["--hack-actual", sys.argv[1], "--hack-expected", sys.argv[2]]
options = ["-j", "2", "--directory", tempfile.gettempdir()]
threading.Timer(SECONDS, report).start()
oj.main(["generate-input", *programs, *options, generator, "2"])
