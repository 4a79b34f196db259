"""Runs test files with unittest or pytest, and reports each test by name."""

from __future__ import annotations

import importlib
import os
import sys
import types
import unittest
from collections.abc import Callable
from typing import Any, Optional, Union

Report = Callable[[str, Optional[BaseException]], None]
ErrorInfo = Union[
    tuple[type[BaseException], BaseException, types.TracebackType], tuple[None, None, None]
]


class Listener(unittest.TestResult):
    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report

    def tell(self, test: unittest.TestCase, error: BaseException | None) -> None:
        self.report(test.id().split(".", 1)[-1], error)

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.tell(test, None)

    def addError(self, test: unittest.TestCase, err: ErrorInfo) -> None:
        self.tell(test, err[1])

    def addFailure(self, test: unittest.TestCase, err: ErrorInfo) -> None:
        self.tell(test, err[1])

    def addSubTest(
        self, test: unittest.TestCase, subtest: unittest.TestCase, err: ErrorInfo | None
    ) -> None:
        if err is not None:
            self.tell(test, err[1])


class Plugin:
    """pytest's hooks. Its types are not at hand, since it may not be installed."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.loading_error: BaseException | None = None

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:  # noqa: ANN401
        error = call.excinfo and call.excinfo.value
        is_skip = type(error).__name__ in ("Skipped", "SkipTest")
        if not is_skip and (call.when == "call" or error is not None):
            self.report(item.nodeid.split("::", 1)[-1], error)

    def pytest_exception_interact(self, call: Any) -> None:  # noqa: ANN401
        if call.when == "collect":
            self.loading_error = call.excinfo.value.__cause__ or call.excinfo.value


def run(files: list[str], pytest_folder: str, report: Report) -> None:
    """Raises whatever keeps the files from loading."""
    if not pytest_folder:
        for file in files:
            sys.path.append(os.path.dirname(os.path.abspath(file)))
            module = importlib.import_module(os.path.splitext(os.path.basename(file))[0])
            unittest.defaultTestLoader.loadTestsFromModule(module).run(Listener(report))
        return
    sys.path.append(pytest_folder)
    plugin = Plugin(report)
    # "-c" keeps it from finding a configuration above the run's folder.
    quiet = ["-p", "no:terminal", "-p", "no:cacheprovider", "-s", "-c", os.devnull, "--rootdir=."]
    importlib.import_module("pytest").main([*quiet, "--confcutdir=.", *files], plugins=[plugin])
    if plugin.loading_error is not None:
        raise plugin.loading_error
