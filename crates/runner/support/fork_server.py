"""Runs a solution once for each request, in a fork of an interpreter that has already started.

The standard streams are the real ones: the checker rewinds them between cases.
The protocol is described in src/warm.rs.
"""

import _socket
import atexit
import gc
import os
import site
import sys

# Slow to import, and with no state that a fork would share. `random` reseeds itself in a fork.
PRELOADED = (
    "array bisect collections copy dataclasses decimal fractions functools heapq itertools "
    "math operator queue random re string threading typing"
)
BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class SitePackages:
    """Sets up site-packages at the first import that needs it.

    Start-up hooks there can load dozens of modules, which would double the cost of each fork.
    """

    def find_spec(self, name: str, *_: object) -> object:
        sys.meta_path.remove(self)  # type: ignore[arg-type]
        site.main()
        return __import__("importlib.util").util.find_spec(name)


def status_of_exit(request: SystemExit) -> int:
    if request.code is None or isinstance(request.code, int):
        return (request.code or 0) & 0xFF
    print(request.code, file=sys.stderr)
    return 1


def flush(*streams: object) -> bool:
    try:
        for stream in streams:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()  # type: ignore[attr-defined]
    except Exception:
        return False
    return True


def run_solution() -> int:
    """Runs it, then does the part of Python's shutdown that a program can observe."""
    try:
        exec(CODE, SOLUTION.__dict__)
        status = 0
    except SystemExit as request:
        status = status_of_exit(request)
    except BaseException:
        sys.excepthook(*sys.exc_info())
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if not flush(sys.stdout, sys.stderr):
        status = 120
    # Files that were left open flush as they are freed.
    SOLUTION.__dict__.clear()
    flush(sys.__stdout__, sys.__stderr__)
    return status


def serve() -> None:
    port, token = os.read(0, 100).split()
    checker = _socket.socket()
    checker.connect(("127.0.0.1", int(port)))
    checker.sendall(token + b"\n")
    # Not a socket object, which each fork would have to touch.
    channel = checker.detach()
    idle_memory = os.wait4(os.fork() or os._exit(0), 0)[2].ru_maxrss

    while os.read(channel, 1):
        child = os.fork()
        if not child:
            status = 1
            try:
                os.close(channel)
                status = run_solution()
            finally:
                os._exit(status)
        _, status, usage = os.wait4(child, 0)
        status = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        memory = max(usage.ru_maxrss - idle_memory, 0) * BYTES_PER_RSS_UNIT
        os.write(channel, b"%d %d\n" % (status, memory))


del sys.argv[0]
with open(sys.argv[0], "rb") as file:
    CODE = compile(file.read(), sys.argv[0], "exec")
for name in PRELOADED.split():
    if name in CODE.co_names:
        __import__(name)
site.setquit()
site.setcopyright()
site.sethelper()
sys.meta_path.append(SitePackages())  # type: ignore[arg-type]

SOLUTION = sys.modules["__main__"] = type(sys)("__main__")
SOLUTION.__dict__.update(__file__=sys.argv[0], __builtins__=sys.modules["builtins"])
# A collection in a fork would copy every page that holds an object.
if hasattr(gc, "freeze"):
    gc.freeze()
serve()
