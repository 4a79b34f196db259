"""Runs one job, read from standard input, and reports JSON lines on the result channel."""

from __future__ import annotations

import ast
import builtins
import collections
import contextlib
import errno
import functools
import json
import os
import select
import site
import sys
import threading
import traceback
import types
from typing import TypedDict

from etude_spell import spell

MAX_PROBE_HITS = 1000
MAX_FRAMES = 8
MAX_MESSAGE_CHARACTERS = 500


class Channel:
    def __init__(self) -> None:
        self.stream = open(os.environ["ETUDE_RESULTS"], "w", encoding="ascii")  # noqa: SIM115
        self.owner = os.getpid()

    def send(self, event: str, **fields: object) -> None:
        if os.getpid() != self.owner:
            os._exit(0)  # a forked copy has run on into the harness
        self.stream.write(json.dumps({"event": event, **fields}) + "\n")
        self.stream.flush()


class Probes:
    """Serves the calls that instrumenting put into the program."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.hits: collections.Counter[int] = collections.Counter()
        # By thread: the probe whose expression is being evaluated.
        self.asking: dict[int, int] = {}

    def due(self, probe: int, occurrence: int) -> bool:
        if threading.get_ident() in self.asking:
            return False  # a question's own calls are not the program's
        self.hits[probe] += 1
        if occurrence == 0 and self.hits[probe] == MAX_PROBE_HITS + 1:
            self.channel.send("probe", probe=probe, value="<reached too often>")
        if self.hits[probe] == occurrence or (
            occurrence == 0 and self.hits[probe] <= MAX_PROBE_HITS
        ):
            self.asking[threading.get_ident()] = probe
            return True
        return False

    def see(self, probe: int, value: object) -> None:
        # Spelled at once, since the program may change the value later.
        self.channel.send("probe", probe=probe, value=spell(value, name_tuples=True))
        del self.asking[threading.get_ident()]

    def report_unfinished(self) -> None:
        for probe in self.asking.values():
            self.channel.send("probe", probe=probe, value="<raises an exception>")


class Job(TypedDict):
    sources: list[str]
    main: str
    cases: list[str] | None
    tests: list[str] | None
    pytest_folder: str
    packages: str
    explore: bool
    schedule: str
    steps: bool


class Run:
    def __init__(self, job: Job, channel: Channel) -> None:
        self.job = job
        self.names = {os.path.abspath(name): name for name in job["sources"]}
        self.main = os.path.abspath(job["main"])
        self.channel = channel
        self.exit_status = 0
        # Given up when memory runs out, to leave room for saying so.
        self.reserve: bytes | None = bytes(4 << 20)

    def play(self) -> None:
        self.channel.send("ready")
        program = self.compile_all()
        if self.job["explore"]:
            import etude_explore
        if self.job["steps"]:
            __import__("etude_steps")
        # Where a script run by hand has it. The harness's own imports are done.
        sys.path.insert(1, os.path.dirname(self.main))
        if self.job["packages"]:
            site.addsitedir(self.job["packages"])
        if program is not None and self.job["tests"]:
            self.test(self.job["tests"])
        elif program is not None and self.job["explore"]:
            plainly = functools.partial(spell, name_tuples=False)
            etude_explore.Explorer(
                self.names, self.main, self.channel.send, plainly, self.describe
            ).run(self.job["cases"] or [], self.job["schedule"])
        elif program is not None:
            self.execute(program, self.job["cases"] or [])
        self.channel.send("end")

    def compile_all(self) -> types.CodeType | None:
        compiled = {}
        for path, name in self.names.items():
            try:
                with open(path, encoding="utf-8") as source:
                    compiled[path] = compile(source.read(), path, "exec", dont_inherit=True)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                self.channel.send(
                    "syntax",
                    syntax={
                        "file": name,
                        "line": getattr(error, "lineno", None) or 1,
                        "column": getattr(error, "offset", None) or 1,
                        "message": f"{type(error).__name__}: {getattr(error, 'msg', error)}",
                    },
                )
                return None
        return compiled[self.main]

    def test(self, files: list[str]) -> None:
        import etude_testing

        try:
            etude_testing.run(files, self.job["pytest_folder"], self.report_test)
        except BaseException as error:
            self.report("raised", error)

    def report_test(self, name: str, error: BaseException | None) -> None:
        if error is None:
            self.channel.send("case", name=name)
        else:
            self.report("case", error, name=name)

    def execute(self, program: types.CodeType, cases: list[str]) -> None:
        stem = os.path.splitext(os.path.basename(self.main))[0]
        module = types.ModuleType(stem if cases else "__main__")
        module.__file__ = self.main
        sys.modules[module.__name__] = module
        sys.argv = [self.main]
        probes = Probes(self.channel)
        vars(builtins).update(__etude_due__=probes.due, __etude_see__=probes.see)
        try:
            if not cases:
                self.start_stepping()
            exec(program, vars(module))
            if not cases:
                join_threads()
        except BaseException as error:
            self.report("raised", error)
            if not cases:
                self.exit_status = end_script(error)
            return
        finally:
            probes.report_unfinished()
        if cases:
            self.start_stepping()
        for case in cases:
            try:
                # A named tuple equals a plain one, so either is a right result.
                value = spell(evaluate(case, dict(vars(module))), name_tuples=False)
            except BaseException as error:
                self.report("case", error)
            else:
                self.channel.send("case", value=value)

    def start_stepping(self) -> None:
        if self.job["steps"]:
            import etude_steps

            etude_steps.Stepper(self.names, self.channel.send).start()

    def report(self, event: str, error: BaseException, name: str = "") -> None:
        self.channel.send(event, name=name, raised=self.describe(error))

    def describe(self, error: BaseException) -> dict[str, object]:
        if isinstance(error, MemoryError):
            self.reserve = None
            self.stop_at_limit("memory")
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            self.stop_at_limit("file size")
        frames = []
        trace = error.__traceback__
        while trace is not None:
            code = trace.tb_frame.f_code
            if code.co_filename in self.names:
                file = self.names[code.co_filename]
                frames.append({"file": file, "line": trace.tb_lineno, "function": code.co_name})
            trace = trace.tb_next
        message = ""
        with contextlib.suppress(Exception):
            message = str(error)[:MAX_MESSAGE_CHARACTERS]
        kinds = [kind.__name__ for kind in type(error).__mro__]
        return {"types": kinds, "message": message, "frames": frames[-MAX_FRAMES:]}

    def stop_at_limit(self, limit: str) -> None:
        self.channel.send("limit", limit=limit)
        leave(1)


def evaluate(case: str, names: dict[str, object]) -> object:
    """Run a case's statements and return the value of the last."""
    tree = ast.parse(case.strip())
    last = tree.body.pop()
    if not isinstance(last, ast.Expr):
        raise SyntaxError("a case must end with an expression")
    exec(compile(tree, "<case>", "exec", dont_inherit=True), names)
    return eval(compile(ast.Expression(last.value), "<case>", "eval", dont_inherit=True), names)


def join_threads() -> None:
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()


def end_script(error: BaseException) -> int:
    """Print what the interpreter would, and return its exit status."""
    if not isinstance(error, SystemExit):
        theirs = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, theirs)
    elif error.code is None or isinstance(error.code, int):
        return error.code or 0
    else:
        print(error.code, file=sys.stderr)
    return 1


def leave(status: int) -> None:
    """Exit without waiting for threads or running exit handlers."""
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):
            stream.flush()
    os._exit(status)


def rehearse() -> None:
    """Use a spare's wait to load what jobs often need."""
    with contextlib.suppress(OSError):  # Windows cannot poll a pipe
        for module in ("etude_testing", "dataclasses", "datetime"):
            if select.select([sys.stdin], [], [], 0)[0]:
                return
            __import__(module)
        spell(evaluate("[{1: 'a'}]", {}), name_tuples=False)


def give_way(sources: list[str], essential: set[str]) -> None:
    """Let the job's own queue.py or signal.py win over a module that was loaded ahead."""
    own = {name.split("/")[0].removesuffix(".py") for name in sources} - essential
    for module in [name for name in sys.modules if name.split(".")[0] in own]:
        del sys.modules[module]


def main() -> None:
    site.setquit()
    if "ETUDE_CLOCK_SHIFT" in os.environ:
        import etude_clock

        etude_clock.shift(int(os.environ["ETUDE_CLOCK_SHIFT"]))
    essential = set(sys.modules)
    if "ETUDE_FORKS" in os.environ:
        import etude_forks

        job = json.loads(etude_forks.await_job())
    else:
        rehearse()
        job = json.load(sys.stdin)
    give_way(job["sources"], essential)
    run = Run(job, Channel())
    run.play()
    leave(run.exit_status)


main()
