"""A server for the Python program that its first argument names.

Each run is made by a fork. A plain program touches nothing of the interpreter that cannot be reset or seen to have
changed, so one fork goes on making its runs until something has.

It imports as little as it can, since a module that is loaded here could mend a missing import of the program's.
"""

import _posixsubprocess
import atexit
import builtins
import gc
import os
import posix
import resource
import signal
import struct
import sys
import types

REQUESTS, REPLIES = 198, 199
# With its number, the name of each text that the program may have. Without variants, there are no such files.
VARIANT = "casewright-variant-"
# An ordinary run of a solution is refused these. Only the server itself may fork.
STARTERS = ("fork", "forkpty", "system", "posix_spawn", "posix_spawnp", "fork_exec")

# Importing these has no effect that a program could notice, except that it takes long.
HARMLESS = {
    *("array", "bisect", "collections", "copy", "dataclasses", "decimal", "fractions", "functools", "heapq", "io"),
    *("itertools", "math", "operator", "queue", "random", "re", "statistics", "string", "threading", "typing"),
}
# Collecting garbage takes most of a short run under PyPy, so it is left out where none of these occurs.
LATE_WRITERS = (b"open", b"IO", b"Buffered", b"Wrapper", b"codecs", b"yield")
# A plain program names no other module that is loaded, and has none of the names that lead to hidden state.
PLAIN_MODULES = HARMLESS - {"io", "threading"} | {"sys", "time", "__main__"}
HIDDEN_STATE = {
    *("__import__", "modules", "exec", "eval", "settrace", "setprofile", "addaudithook", "reconfigure"),
    *("getcontext", "setcontext", "DefaultContext"),
}
# In kilobytes. A fork ends once the garbage of its runs has added so much.
MAX_GROWTH = 16 << 10


def give_up(*_: object, **__: object) -> None:
    """Ends a run that an ordinary one might not match. The containment answers any signal with SIGSYS."""
    os.kill(os.getpid(), signal.SIGSYS)
    os._exit(1)


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        if stream and not getattr(stream, "closed", False):
            stream.flush()


class Program:
    """The program in the folder of `path`, with the code of each of its variants."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.folder = os.path.dirname(path)
        self.has_variants = os.path.exists(os.path.join(self.folder, VARIANT + "0"))
        self.codes: dict[int, types.CodeType] = {}
        self.names = names_in(self.code(0))
        self.may_write_late = any(sign in text for text in self.texts() for sign in LATE_WRITERS)

    def code(self, variant: int) -> types.CodeType:
        if variant not in self.codes:
            file = os.path.join(self.folder, f"{VARIANT}{variant}") if self.has_variants else self.path
            with open(file, "rb") as source:
                self.codes[variant] = compile(source.read(), self.path, "exec", dont_inherit=True)
        return self.codes[variant]

    def texts(self) -> list[bytes]:
        """Those of the files that its author wrote."""
        added = [__file__, self.path] if self.has_variants else [__file__]
        files = [os.path.join(parent, name) for parent, _, names in os.walk(self.folder) for name in names]
        texts = []
        for file in files:
            if os.path.normpath(file) not in map(os.path.normpath, added):
                with open(file, "rb") as source:
                    texts.append(source.read())
        return texts

    def load_modules(self) -> None:
        for name in HARMLESS & self.names:
            if not os.path.exists(os.path.join(self.folder, name + ".py")):
                __import__(name)

    def is_plain(self) -> bool:
        out_of_reach = set(sys.modules) - PLAIN_MODULES | HIDDEN_STATE
        return not self.may_write_late and self.names.isdisjoint(out_of_reach)


def names_in(code: types.CodeType) -> set[str]:
    inner = (names_in(it) for it in code.co_consts if isinstance(it, types.CodeType))
    return set(code.co_names).union(*inner)


class Interpreter:
    """What a plain program can change of the interpreter."""

    def __init__(self, program: Program) -> None:
        names = {"sys", "builtins"} | PLAIN_MODULES & program.names - {"__main__"}
        self.contents = {module: dict(vars(module)) for module in map(sys.modules.get, names) if module}
        self.module_count = len(sys.modules)
        self.recursion_limit = sys.getrecursionlimit()
        self.digit_limit = sys.get_int_max_str_digits() if hasattr(sys, "get_int_max_str_digits") else None

    def is_unchanged(self) -> bool:
        has_same_contents = all(vars(module) == contents for module, contents in self.contents.items())
        return has_same_contents and len(sys.modules) == self.module_count and not sys.stdout.closed

    def reset(self) -> None:
        sys.setrecursionlimit(self.recursion_limit)
        if self.digit_limit is not None:
            sys.set_int_max_str_digits(self.digit_limit)
        # The old stream may hold what the last run left unread.
        stdin = open(0, encoding=sys.stdin.encoding, errors=sys.stdin.errors, newline="\n", closefd=False)  # noqa: SIM115
        for names in (vars(sys), self.contents[sys]):
            names.update(stdin=stdin, __stdin__=stdin)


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


def run(program: Program, request: bytes, output: int) -> int:
    """Returns the exit code."""
    variant, milliseconds = struct.unpack("<II", request)
    code = program.code(variant)
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(main).update(__file__=program.path, __builtins__=builtins)
    os.lseek(0, 0, os.SEEK_SET)
    os.lseek(1, 0, os.SEEK_SET)
    signal.setitimer(signal.ITIMER_PROF, milliseconds / 1000)
    try:
        ending: object = None
        try:
            exec(code, main.__dict__)  # noqa: S102 - running the program is the job
        except SystemExit as wish:
            ending = wish.code
        finish(main, output, program.may_write_late)
        return ending & 0xFF if isinstance(ending, int) else int(ending is not None)
    except BaseException:  # noqa: BLE001 - an ordinary run of the same input says what it was
        return 1
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def reply(code: int, seconds: float, kilobytes: int) -> None:
    os.write(REPLIES, struct.pack("<iii", code, int(seconds * 1e6), kilobytes))


def run_in_turn(program: Program, request: bytes, output: int) -> None:
    """Answers requests for as long as each run leaves the interpreter as it found it."""
    interpreter = Interpreter(program)
    first = before = resource.getrusage(resource.RUSAGE_SELF)
    while request:
        code = run(program, request, output)
        usage = resource.getrusage(resource.RUSAGE_SELF)
        goes_on = code == 0 and usage.ru_maxrss < first.ru_maxrss + MAX_GROWTH and interpreter.is_unchanged()
        if goes_on:
            interpreter.reset()
        reply(code, usage.ru_utime + usage.ru_stime - before.ru_utime - before.ru_stime, usage.ru_maxrss)
        before = usage
        request = os.read(REQUESTS, 8) if goes_on else b""


def serve() -> None:
    del sys.argv[0]
    program = Program(sys.argv[0])
    sys.path[0] = program.folder
    program.load_modules()
    fork, output = os.fork, os.dup(1)
    for module in (os, posix, _posixsubprocess):
        vars(module).update({name: give_up for name in STARTERS if hasattr(module, name)})
    is_plain = program.is_plain()
    rehearse(output)

    while request := os.read(REQUESTS, 8):
        # Compiled here, a variant serves all later forks.
        program.code(struct.unpack("<II", request)[0])
        child = fork()
        if child == 0:
            code = 1
            try:
                if is_plain:
                    run_in_turn(program, request, output)
                    code = 0
                else:
                    code = run(program, request, output)
            finally:
                os._exit(code)
        _, status, usage = os.wait4(child, 0)
        has_replied = is_plain and status == 0
        if not has_replied:
            reply(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


serve()
