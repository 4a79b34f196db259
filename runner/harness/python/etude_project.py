"""Runs tests in a copy of someone's own project, with that project's interpreter."""

from __future__ import annotations

import builtins
import contextlib
import importlib.util
import json
import os
import sys
import traceback
import types
import unittest
from typing import Any, TypedDict

import etude_copy
import etude_watch

MAX_FRAMES = 60
MAX_MESSAGE_CHARACTERS = 2000


class Job(TypedDict):
    original: str
    copy: str
    packages: list[str] | None
    sources: list[str]
    tests: list[str]
    only: list[str] | None


class Session:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.only = set(job["only"] or [])
        # Bound now, since a test may patch any of them.
        self.write, self.encode, self.process = os.write, json.JSONEncoder().encode, os.getpid
        self.channel = os.open(os.environ["ETUDE_RESULTS"], os.O_WRONLY)
        self.owner = os.getpid()
        self.watch = etude_watch.Watch(self.send)

    def send(self, event: str, **fields: object) -> None:
        line = (self.encode({"event": event, **fields}) + "\n").encode()
        while line and self.process() == self.owner:
            line = line[self.write(self.channel, line) :]

    def wants(self, test: str) -> bool:
        return not self.only or test in self.only

    def describe(self, error: BaseException) -> dict[str, object]:
        inside = self.job["copy"] + os.sep
        frames = [
            {"file": code.co_filename[len(inside) :], "line": line, "function": code.co_name}
            for frame, line in traceback.walk_tb(error.__traceback__)
            if (code := frame.f_code).co_filename.startswith(inside)
        ]
        message = ""
        with contextlib.suppress(Exception):
            message = str(error).replace(inside, "")[:MAX_MESSAGE_CHARACTERS]
        return {"types": [type(error).__name__], "message": message, "frames": frames[-MAX_FRAMES:]}

    def finish(self, test: str, error: BaseException | None) -> None:
        self.send("case", name=test, raised=None if error is None else self.describe(error))

    def compiles(self) -> bool:
        for name in self.job["sources"]:
            try:
                with open(os.path.join(self.job["copy"], name), "rb") as source:
                    compile(source.read(), name, "exec", dont_inherit=True)
            except (SyntaxError, ValueError) as error:
                line, column = getattr(error, "lineno", 1), getattr(error, "offset", 1)
                message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
                place = {"file": name, "line": line or 1, "column": column or 1}
                self.send("syntax", syntax={**place, "message": message})
                return False
        return True


class Plugin:
    """pytest's hooks. Its types are not at hand, since it may not be installed."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.error: BaseException | None = None
        self.started = False

    def pytest_sessionstart(self) -> None:
        self.started = True

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if self.session.wants(item.nodeid)]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.session.watch.begin(nodeid)

    def pytest_runtest_makereport(self, call: Any) -> None:  # noqa: ANN401
        self.error = call.excinfo and call.excinfo.value

    def pytest_runtest_logreport(self, report: Any) -> None:  # noqa: ANN401
        if report.failed:
            self.session.finish(report.nodeid, self.error or AssertionError(str(report.longrepr)))
        elif report.passed and report.when == "call" and not hasattr(report, "wasxfail"):
            self.session.finish(report.nodeid, None)

    def pytest_report_teststatus(self) -> tuple[str, str, str]:
        return "", "", ""  # no dots among what the code prints

    def pytest_exception_interact(self, call: Any) -> None:  # noqa: ANN401
        if call.when == "collect":
            error = call.excinfo.value
            self.session.send("raised", raised=self.session.describe(error.__cause__ or error))


def run_pytest(session: Session, files: list[str]) -> bool:
    """Return whether it got as far as collecting."""
    arguments = ["--verbosity=-2", "--no-summary", "--tb=no", "-s", "--maxfail=0"]
    arguments += ["-p", "no:randomly", "--continue-on-collection-errors"]
    for module, flag in (("xdist", "-n0"), ("pytest_cov", "--no-cov")):
        if importlib.util.find_spec(module):
            arguments.append(flag)
    plugin = Plugin(session)
    importlib.import_module("pytest").main(
        [*arguments, "--rootdir=" + session.job["copy"], *files], plugins=[plugin]
    )
    return plugin.started


class Listener(unittest.TestResult):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.session, self.name = session, name

    def addSuccess(self, _: unittest.TestCase) -> None:
        self.session.finish(self.name, None)

    def addError(self, _: unittest.TestCase, err: Any) -> None:  # noqa: ANN401
        self.session.finish(self.name, err[1])

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:  # noqa: ANN401
        self.addError(test, err)

    def addSubTest(self, test: unittest.TestCase, _: unittest.TestCase, err: Any) -> None:  # noqa: ANN401
        if err is not None:
            self.addError(test, err)


def load(file: str) -> types.ModuleType:
    folder, name = os.path.split(os.path.splitext(file)[0])
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    sys.path.append(folder)
    return importlib.import_module(name)


def flatten(suite: unittest.TestSuite | unittest.TestCase) -> list[unittest.TestCase]:
    if isinstance(suite, unittest.TestCase):
        return [suite]
    return [test for part in suite for test in flatten(part)]


def run_unittest(session: Session, files: list[str]) -> bool:
    for name, file in zip(session.job["tests"], files):
        try:
            tests = flatten(unittest.defaultTestLoader.loadTestsFromModule(load(file)))
        except BaseException as error:
            session.send("raised", raised=session.describe(error))
            continue
        for test in tests:
            named = "::".join([name, *test.id().split(".")[-2:]])
            if session.wants(named):
                session.watch.begin(named)
                unittest.TestSuite([test]).run(Listener(session, named))  # sets its class up too
    return True


def main() -> None:
    job: Job = json.load(sys.stdin)
    session = Session(job)
    sys.path.append(sys.path.pop(0))  # the harness's folder, which multiprocessing imports from
    copy = etude_copy.Copy(job["original"], job["copy"])
    copy.take_over(job["packages"] or [])
    vars(builtins).update(__etude__=session.watch)
    run = run_pytest if importlib.util.find_spec("pytest") else run_unittest
    files = [os.path.join(job["copy"], name) for name in job["tests"]]
    if not session.compiles() or run(session, files):
        if stray := copy.stray_import():
            session.send("misfit", value=f"the tests import {stray} itself, and not its copy")
        session.send("end")
    os._exit(0)  # a test's thread may never end


if __name__ == "__main__":
    main()
else:  # in a child of multiprocessing, which runs the watched function unwatched
    vars(builtins)["__etude__"] = types.SimpleNamespace(
        enter=lambda *_: None, see=lambda *_: None, result=lambda _, value: value
    )
