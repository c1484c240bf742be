"""A fork server for the Python program that its first argument names."""

import atexit
import gc
import os
import signal
import struct
import sys
import types
from typing import NoReturn

REQUESTS, REPLIES = 198, 199

# Importing these has no effect that a program could notice, except that it takes long.
HARMLESS = {
    *("array", "bisect", "collections", "copy", "dataclasses", "decimal", "fractions", "functools", "heapq", "io"),
    *("itertools", "math", "operator", "queue", "random", "re", "statistics", "string", "threading", "typing"),
}


def fail(_: object) -> NoReturn:
    os._exit(1)


def finish(module: types.ModuleType) -> None:
    """Does what the interpreter does at its end, without taking itself apart."""
    if threading := sys.modules.get("threading"):
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__):
        if stream and not stream.closed:
            stream.flush()
    module.__dict__.clear()


def run(code: types.CodeType, milliseconds: int) -> NoReturn:
    status = 1
    try:
        signal.setitimer(signal.ITIMER_PROF, milliseconds / 1000)
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = code.co_filename
        ending: object = None
        try:
            exec(code, module.__dict__)  # noqa: S102 - running the program is the job
        except SystemExit as request:
            ending = request.code
        finish(module)
        status = ending if isinstance(ending, int) else int(ending is not None)
    finally:
        os._exit(status)


def serve() -> None:
    del sys.argv[0]
    path = sys.argv[0]
    folder = sys.path[0] = os.path.dirname(path)
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    for name in HARMLESS.intersection(code.co_names):
        if not os.path.exists(os.path.join(folder, name + ".py")):
            __import__(name)
    if threading := sys.modules.get("threading"):
        vars(threading)["excepthook"] = fail
    # PyPy has no such call. Without it, each collection would copy every page.
    getattr(gc, "freeze", gc.collect)()

    while request := os.read(REQUESTS, 8):
        os.lseek(0, 0, os.SEEK_SET)
        os.lseek(1, 0, os.SEEK_SET)
        child = os.fork()
        if child == 0:
            run(code, struct.unpack("<II", request)[1])
        _, status, usage = os.wait4(child, 0)
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(REPLIES, struct.pack("<iii", os.waitstatus_to_exitcode(status), microseconds, usage.ru_maxrss))


serve()
