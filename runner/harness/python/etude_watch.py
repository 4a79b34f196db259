"""Serves the calls that were put into a project's watched function."""

from __future__ import annotations

import collections
import itertools
import sys
import threading
import types
from collections.abc import Callable
from typing import Any

from etude_spell import Speller, TooLargeError

MAX_CHARACTERS = 300
MAX_IN_A_TEST = 600
MAX_IN_A_RUN = 8000
# The flags that tell a class statement's type from one written in C.
IMMUTABLE, HEAP = 1 << 8, 1 << 9
PLAIN = (dict, list, tuple, set, frozenset, collections.deque, collections.OrderedDict)


class Shower(Speller):
    """Also shows an object's state, in a form that is no literal. It calls none of its methods."""

    def __init__(self) -> None:
        super().__init__(name_tuples=True)
        self.room = MAX_CHARACTERS

    def compound(self, value: object, spell: Callable[[object], str]) -> str:
        kind: Any = type(value)
        if kind in PLAIN or self.fields(value) is not None:
            return super().compound(value, spell)
        if kind in (range, slice):
            return repr(value)
        if isinstance(value, (type, types.FunctionType)) or kind is types.BuiltinFunctionType:
            owner, name = getattr(value, "__self__", sys), getattr(value, "__qualname__", "<")
            return name if "<" not in name and isinstance(owner, types.ModuleType) else "<function>"
        content = next((base for base in PLAIN if isinstance(value, base)), None)
        if content is None and not self.is_all_attributes(kind):
            return f"<{kind.__name__}>"
        parts = [] if content is None else [spell(self.content(value, content))]
        parts += [f"{name}={spell(part)}" for name, part in self.attributes(value).items()]
        return f"{kind.__name__}{{{', '.join(parts)}}}"

    def content(self, value: Any, base: Any) -> object:  # noqa: ANN401
        return dict(dict.items(value)) if base is dict else base(base.__iter__(value))

    def is_all_attributes(self, kind: type) -> bool:
        """False for a type that keeps state where no attribute shows it, as one in C does."""
        bases = [base for base in kind.__mro__[:-1] if base.__module__ != "typing"]
        return bool(bases) and all(base.__flags__ & (HEAP | IMMUTABLE) == HEAP for base in bases)

    def attributes(self, value: object) -> dict[str, object]:
        found = (
            dict(object.__getattribute__(value, "__dict__")) if type(value).__dictoffset__ else {}
        )
        for base in type(value).__mro__:
            for name, slot in vars(base).items():
                if isinstance(slot, types.MemberDescriptorType) and hasattr(value, name):
                    found[name] = slot.__get__(value)
        return found


def show(value: object) -> str:
    try:
        return Shower().spell(value)
    except TooLargeError:
        return "<too large>"
    except Exception:
        return "<unreadable>"


class Watch:
    def __init__(self, send: Callable[..., None]) -> None:
        self.send = send
        self.test, self.reached = "", False
        self.left_in_test, self.left_in_run = MAX_IN_A_TEST, MAX_IN_A_RUN
        self.numbers = itertools.count(1)
        # By the id of its frame: each call that is being followed.
        self.calls: dict[int, int] = {}
        self.looking = threading.Lock()

    def begin(self, test: str) -> None:
        self.test, self.reached, self.left_in_test = test, False, MAX_IN_A_TEST
        self.calls.clear()

    def enter(self, *names: str) -> None:
        frame = sys._getframe(1)
        self.calls.pop(id(frame), None)
        if self.looking.locked():
            return
        if min(self.left_in_test, self.left_in_run) > 0:
            self.calls[id(frame)] = next(self.numbers)
            self.look(frame, 0, names, {})
        elif not self.reached:
            self.send("seen", seen={"test": self.test})
        self.reached = True

    def see(self, line: int, *names: str) -> None:
        self.look(sys._getframe(1), line, names, {})

    def result(self, line: int, value: object) -> object:
        self.look(sys._getframe(1), line, (), {"return": value})
        return value

    def look(
        self, frame: types.FrameType, line: int, names: tuple[str, ...], more: dict[str, object]
    ) -> None:
        call = self.calls.get(id(frame))
        if not call or self.left_in_test <= 0 or not self.looking.acquire(blocking=False):
            return
        try:
            self.left_in_test, self.left_in_run = self.left_in_test - 1, self.left_in_run - 1
            values = {name: show(value) for name, value in {**held(frame, names), **more}.items()}
            self.send(
                "seen", seen={"test": self.test, "call": call, "line": line, "values": values}
            )
        finally:
            self.looking.release()


def held(frame: types.FrameType, names: tuple[str, ...]) -> dict[str, object]:
    """Leaves out a name that is not bound yet, and an attribute that only code could give."""
    found, variables = {}, frame.f_locals
    for name in names:
        first, *attributes = name.split(".")
        try:
            value = variables[first]
            for attribute in attributes:
                value = Shower().attributes(value)[attribute]
        except Exception:
            continue
        found[name] = value
    return found
