"""A fork server for the Python program that its first argument names.

It imports as little as it can, since a module that is loaded here could mend a missing import of the program's.
"""

import _posixsubprocess
import atexit
import builtins
import gc
import os
import posix
import signal
import struct
import sys
import types

REQUESTS, REPLIES = 198, 199
# An ordinary run of a solution is refused these. Only the server itself may fork.
STARTERS = ("fork", "forkpty", "system", "posix_spawn", "posix_spawnp", "fork_exec")

# Importing these has no effect that a program could notice, except that it takes long.
HARMLESS = {
    *("array", "bisect", "collections", "copy", "dataclasses", "decimal", "fractions", "functools", "heapq", "io"),
    *("itertools", "math", "operator", "queue", "random", "re", "statistics", "string", "threading", "typing"),
}
# Collecting garbage takes most of a short run under PyPy, so it is left out where none of these occurs.
LATE_WRITERS = (b"open", b"IO", b"Buffered", b"Wrapper", b"codecs", b"yield")


def give_up(*_: object, **__: object) -> None:
    """Ends a run that an ordinary one might not match. The containment answers any signal with SIGSYS."""
    os.kill(os.getpid(), signal.SIGSYS)
    os._exit(1)


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        if stream and not getattr(stream, "closed", False):
            stream.flush()


def may_write_late(folder: str) -> bool:
    """Whether the program could own a stream or a generator, which may write when it is destroyed."""
    for parent, _, names in os.walk(folder):
        for name in names:
            if name != os.path.basename(__file__):
                with open(os.path.join(parent, name), "rb") as source:
                    text = source.read()
                if any(sign in text for sign in LATE_WRITERS):
                    return True
    return False


def finish(module: types.ModuleType, output: int, collects: bool) -> None:
    """Does what the interpreter does at its end, without taking itself apart."""
    if threading := sys.modules.get("threading"):
        while others := [it for it in threading.enumerate() if it is not threading.current_thread()]:
            if others[0].daemon:
                give_up()
            others[0].join()
    atexit._run_exitfuncs()
    flush()
    if not collects:
        return
    # The order in which objects die cannot be imitated, so it must not show.
    length = os.fstat(output).st_size
    module.__dict__.clear()
    gc.collect()
    flush()
    if os.fstat(output).st_size != length:
        give_up()


def rehearse(output: int) -> None:
    """Fills the interpreter's caches with what every run uses. A fork that fills them pays for a copy of each page."""
    for _ in range(20):
        with open(__file__, encoding="ascii") as stream:
            stream.readline().split()
            stream.fileno()
        print(end="")
        flush()
        os.fstat(output)
    gc.collect()
    # PyPy has no such call. Without it, each collection would copy every page.
    if freeze := getattr(gc, "freeze", None):
        freeze()


def run(code: types.CodeType, module: types.ModuleType, milliseconds: int, output: int, collects: bool) -> None:
    status = 1
    try:
        signal.setitimer(signal.ITIMER_PROF, milliseconds / 1000)
        ending: object = None
        try:
            exec(code, module.__dict__)  # noqa: S102 - running the program is the job
        except SystemExit as request:
            ending = request.code
        finish(module, output, collects)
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
    fork, output = os.fork, os.dup(1)
    for module in (os, posix, _posixsubprocess):
        vars(module).update({name: give_up for name in STARTERS if hasattr(module, name)})
    collects = may_write_late(folder)
    rehearse(output)
    # Made last, since what is frozen is never collected.
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(main).update(__file__=code.co_filename, __builtins__=builtins)

    while request := os.read(REQUESTS, 8):
        os.lseek(0, 0, os.SEEK_SET)
        os.lseek(1, 0, os.SEEK_SET)
        child = fork()
        if child == 0:
            run(code, main, struct.unpack("<II", request)[1], output, collects)
        _, status, usage = os.wait4(child, 0)
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(REPLIES, struct.pack("<iii", os.waitstatus_to_exitcode(status), microseconds, usage.ru_maxrss))


serve()
