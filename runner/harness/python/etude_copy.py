"""Makes imports find a project's copy, though an editable install points at the original."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import os
import sys
import types
from collections.abc import Sequence


class Copy:
    def __init__(self, original: str, copy: str) -> None:
        self.original, self.copy = original, copy

    def twin(self, path: str) -> str | None:
        """The copy of a path in the original. What was not copied, such as a venv, has none."""
        real = os.path.realpath(path) + os.sep
        if not real.startswith(self.original + os.sep):
            return None
        twin = os.path.normpath(self.copy + real[len(self.original) :])
        return twin if os.path.exists(twin) else None

    def take_over(self, packages: list[str]) -> None:
        first = [os.path.normpath(os.path.join(self.copy, folder)) for folder in packages]
        moved = [twin for entry in sys.path if (twin := self.twin(entry))]
        sys.path[:] = first + [self.twin(entry) or entry for entry in sys.path]
        os.environ["PYTHONPATH"] = os.pathsep.join(first + moved)  # for a test's own children
        sys.meta_path.insert(0, self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: types.ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        """Some editable installs are a finder, with no entry in sys.path."""
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec is not None:
                twin = spec.has_location and spec.origin and self.twin(spec.origin)
                return importlib.util.spec_from_file_location(name, twin) if twin else spec
        return None

    def stray_import(self) -> str | None:
        """A file that was imported from the original after all."""
        for module in list(sys.modules.values()):
            file = vars(module).get("__file__") if type(module) is types.ModuleType else None
            if isinstance(file, str) and self.twin(file):
                return file
        return None
