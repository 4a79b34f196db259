"""An IPython kernel that keeps a course's solution closed and its tests out of tracebacks."""

from __future__ import annotations

import sys

del sys.path[0]  # a cell must not import our files in place of the course's

import functools
import linecache
import os
import re
import traceback
from typing import Any

from ipykernel import iostream, kernelapp
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell

FAILURE_TYPE = "application/vnd.etude.failure+json"
MAX_FRAMES = 12
MAX_MESSAGE = 4000
COURSE_FILE = re.compile(r"(.+)_(solution|tests?)s?\.(?:py|[^.]+\.pyc)", re.IGNORECASE)


class SolutionClosedError(Exception):
    """No OSError, which the import system would swallow."""


def role_of(path: str) -> str:
    """Gives "solution" or "test" for a course's own file, which lies beside its instructions."""
    named = COURSE_FILE.fullmatch(os.path.basename(path))
    if not named:
        return ""
    folder = os.path.dirname(os.path.abspath(path)).removesuffix("/__pycache__")
    beside = {name.lower() for name in os.listdir(folder)} if os.path.isdir(folder) else set()
    stem = named[1].lower()
    is_course = stem + ".md" in beside or any(n.endswith("instructions.md") for n in beside)
    return named[2].lower().rstrip("s") if is_course else ""


def keep_solution_closed(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(arguments[0], int):
        path = os.fsdecode(arguments[0])
        if role_of(path) == "solution":
            raise SolutionClosedError("a walkthrough never opens the course's solution file")


def hide_tests() -> None:
    """Tracebacks, warnings and inspect all get their source lines from linecache."""
    read = linecache.updatecache

    def read_unless_hidden(
        filename: str, module_globals: dict[str, Any] | None = None
    ) -> list[str]:
        return [] if role_of(filename) else read(filename, module_globals)

    linecache.updatecache = read_unless_hidden


def use_no_tcp() -> None:
    """ipykernel listens on a TCP port for the output of forks. Ours write to the descriptors."""

    class WithoutPipe(iostream.IOPubThread):
        def __init__(self, socket: object, **options: object) -> None:
            super().__init__(socket, **{**options, "pipe": False})  # type: ignore[no-untyped-call]

    def write_directly() -> None:
        sys.stdout, sys.stderr = (open(fd, "w", 1, closefd=False) for fd in (1, 2))  # noqa: SIM115

    vars(kernelapp)["IOPubThread"] = WithoutPipe
    os.register_at_fork(after_in_child=write_directly)


def describe(shell: InteractiveShell, error: BaseException) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__)
    in_cells = [frame for frame in frames if shell.compile.format_code_name(frame.filename)]
    trace: list[str] = []
    for frame in frames:
        if frame in in_cells:
            where = "" if frame.name == "<module>" else f", in {frame.name}"
            trace.append(f"line {frame.lineno}{where}: {frame.line}")
        elif role_of(frame.filename) == "test":
            trace.append(f"in {frame.name}, whose code is not shown")
    if len(trace) > MAX_FRAMES:
        trace[MAX_FRAMES // 2 : -MAX_FRAMES // 2] = ["…"]
    lines = [frame.lineno for frame in in_cells if frame.filename == in_cells[0].filename]
    message = str(error)
    if isinstance(error, SyntaxError):
        message, lines = error.msg, lines or [error.lineno]
    missing = ""
    if isinstance(error, ModuleNotFoundError):
        missing = error.name or ""
    elif isinstance(error, KeyError) and frames[-1].filename in ("<frozen os>", os.__file__):
        missing = str(error.args[0])
    return {
        "type": type(error).__name__,
        "message": message[:MAX_MESSAGE],
        "line": lines[-1] if lines else 0,
        "trace": trace,
        "missing": missing,
    }


def publish_failure(shell: InteractiveShell, result: ExecutionResult) -> None:
    error = result.error_before_exec or result.error_in_exec
    if error is not None:
        shell.display_pub.publish({FAILURE_TYPE: describe(shell, error)})


def main() -> None:
    use_no_tcp()
    hide_tests()
    app: Any = kernelapp.IPKernelApp.instance()
    app.initialize()
    # IPython's own traceback would quote the lines around each frame.
    app.shell.showtraceback = app.shell.showsyntaxerror = lambda *_, **__: None
    app.shell.events.register("post_run_cell", functools.partial(publish_failure, app.shell))
    sys.addaudithook(keep_solution_closed)
    app.start()


if __name__ == "__main__":
    main()
