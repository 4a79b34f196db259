"""Reports the variables that each line of a run leaves, with shared objects marked."""

from __future__ import annotations

import collections
import dis
import functools
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any

from etude_spell import Speller, TooLargeError

MAX_STEPS = 2000
MAX_VARIABLES = 20
MAX_CHARACTERS = 600
MAX_OBJECTS = 2000
MARKS = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
CONTAINERS = (list, dict, set, collections.deque, bytearray)
NOT_DATA = (type, types.ModuleType, types.FunctionType, types.BuiltinFunctionType)
# The frames of these belong to the line that holds them.
INLINE = ("<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>")


def attributes(value: object) -> dict[str, object] | None:
    """Return those of an instance of one of the program's own classes."""
    module = getattr(sys.modules.get(type(value).__module__), "__file__", None)
    if module is None or module.startswith(sys.base_prefix) or not type(value).__dictoffset__:
        return None
    return dict(object.__getattribute__(value, "__dict__"))


def parts(value: object) -> list[object]:
    if isinstance(value, dict):
        return list(dict.values(value))
    if type(value) in (list, tuple, collections.deque):
        return list(value)  # type: ignore[call-overload, no-any-return]
    return list((attributes(value) or {}).values())


@functools.cache
def globals_used(code: types.CodeType) -> list[str]:
    return [each.argval for each in dis.get_instructions(code) if each.opname.endswith("_GLOBAL")]


def variables(frame: types.FrameType) -> dict[str, object]:
    """Return a frame's own, and the globals that its code names."""
    named = {
        name: frame.f_globals[name]
        for name in globals_used(frame.f_code)
        if name in frame.f_globals
    }
    return {
        name: value
        for name, value in {**frame.f_locals, **named, **frame.f_locals}.items()
        if not name.startswith("__")
        and not isinstance(value, NOT_DATA)
        and type(value).__module__ not in ("typing", "__future__")
    }


class MarkingSpeller(Speller):
    def __init__(self, marks: dict[int, str]) -> None:
        super().__init__(name_tuples=True)
        self.marks, self.room = marks, MAX_CHARACTERS
        self.open: set[int] = set()

    def compound(self, value: object, spell: Callable[[object], str]) -> str:
        mark = self.marks.get(id(value), "")
        if id(value) in self.open:
            return mark or "…"
        self.open.add(id(value))
        fields = None if isinstance(value, (*CONTAINERS, BaseException)) else attributes(value)
        if fields is None:
            text = super().compound(value, spell)
        else:
            pairs = (f"{name}={spell(each)}" for name, each in fields.items())
            text = f"{type(value).__name__}({', '.join(pairs)})"
        self.open.remove(id(value))
        return mark + text


class Stepper:
    def __init__(self, names: dict[str, str], send: Callable[..., None]) -> None:
        self.names, self.send, self.left = names, send, MAX_STEPS
        # An object keeps its mark for the whole run.
        self.marks: dict[int, str] = {}

    def start(self) -> None:
        sys.settrace(self.enter)

    def enter(self, frame: types.FrameType, _event: str, _argument: object) -> Any:  # noqa: ANN401
        code = frame.f_code
        is_class_body = code.co_name != "<module>" and not code.co_flags & 1  # CO_OPTIMIZED
        if code.co_filename not in self.names or code.co_name in INLINE or is_class_body:
            return None
        if code.co_name != "<module>":
            self.report(frame, frame.f_lineno, "enters")
        running, raised = 0, ""

        def follow(frame: types.FrameType, event: str, argument: Any) -> Any:  # noqa: ANN401
            nonlocal running, raised
            if event == "exception":
                raised = f"raises {argument[0].__name__}"
            elif event == "line" and frame.f_lineno != running:
                if running:
                    self.report(frame, running, raised)
                running, raised = frame.f_lineno, ""
            elif event == "return" and running:
                gives = not raised and code.co_name != "<module>"
                self.report(frame, running, raised, [argument] if gives else None)
            return follow

        return follow

    def stack(self, frame: types.FrameType | None) -> Iterator[types.FrameType]:
        while frame is not None:
            if frame.f_code.co_filename in self.names:
                yield frame
            frame = frame.f_back

    def shared(self, frame: types.FrameType) -> dict[int, str]:
        """Mark each changeable object that can be reached in two ways, from any call under way."""
        waiting = [value for each in self.stack(frame) for value in each.f_locals.values()]
        met: collections.Counter[int] = collections.Counter()
        marked = {}
        while waiting and len(met) < MAX_OBJECTS:
            value = waiting.pop()
            changes = isinstance(value, CONTAINERS) or attributes(value) is not None
            if not (changes or type(value) is tuple) or value is frame.f_builtins:
                continue
            met[id(value)] += 1
            if met[id(value)] == 1:
                waiting += parts(value)[:MAX_OBJECTS]
            elif changes:
                mark = MARKS[len(self.marks)] if len(self.marks) < len(MARKS) else "◎"
                marked[id(value)] = self.marks.setdefault(id(value), mark)
        return marked

    def report(
        self, frame: types.FrameType, line: int, note: str, result: list[object] | None = None
    ) -> None:
        self.left -= 1
        if self.left < 0:
            sys.settrace(None)
            return
        marks = self.shared(frame)

        def show(value: object) -> str:
            try:
                return MarkingSpeller(marks).spell(value)
            except (TooLargeError, RecursionError, ValueError, AttributeError):
                return f"{marks.get(id(value), '')}<{type(value).__name__}>"

        held = list(variables(frame).items())[-MAX_VARIABLES:]
        step = {
            "file": self.names[frame.f_code.co_filename],
            "line": line,
            "function": frame.f_code.co_name,
            "note": f"gives {show(result[0])}" if result else note,
            "variables": [{"name": name, "value": show(value)} for name, value in held],
        }
        self.send("step", step=step)
