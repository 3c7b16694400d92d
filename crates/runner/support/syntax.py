"""Checks a solution's syntax without running it, and reports as Python itself would."""

import sys

with open(sys.argv[1], "rb") as source:
    try:
        compile(source.read(), sys.argv[1], "exec")
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
