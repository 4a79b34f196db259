"""Spells values as literals."""

from __future__ import annotations

import collections
import enum
import sys
from collections.abc import Callable

MAX_VALUE_CHARACTERS = 1 << 20
MAX_VALUE_DEPTH = 50


class TooLargeError(Exception):
    pass


class Speller:
    """Spells a value as a literal. What has no literal is named in angle brackets."""

    def __init__(self, *, name_tuples: bool) -> None:
        self.name_tuples = name_tuples
        self.room = MAX_VALUE_CHARACTERS

    def spell(self, value: object, depth: int = 0) -> str:
        text = self.scalar(value)
        self.room -= 2 + len(text or "")
        if self.room < 0 or depth > MAX_VALUE_DEPTH:
            raise TooLargeError
        return text or self.compound(value, lambda part: self.spell(part, depth + 1))

    def scalar(self, value: object) -> str | None:
        if value is None or isinstance(value, bool):
            return repr(value)
        if isinstance(value, enum.Enum):
            return f"{type(value).__name__}.{value.name}"
        if isinstance(value, float) and value - value != 0:
            return f"float('{value}')"
        if isinstance(value, bytearray):
            return repr(bytes(value))
        for kind in (int, float, str, bytes):
            if isinstance(value, kind):
                return kind.__repr__(value)
        if type(value).__module__ in ("decimal", "fractions"):
            return repr(value)
        return None

    def compound(self, value: object, spell: Callable[[object], str]) -> str:
        name = type(value).__name__
        fields = self.fields(value)
        if fields is not None:
            pairs = (f"{field}={spell(getattr(value, field))}" for field in fields)
            return f"{name}({', '.join(pairs)})"
        if isinstance(value, dict):
            pairs = (f"{spell(key)}: {spell(item)}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        if isinstance(value, (set, frozenset)):
            return "{" + ", ".join(sorted(map(spell, value))) + "}" if value else "set()"
        if isinstance(value, tuple):
            return f"({', '.join(map(spell, value))}{',' if len(value) == 1 else ''})"
        if isinstance(value, (list, collections.deque)):
            return f"[{', '.join(map(spell, value))}]"
        if isinstance(value, BaseException):
            return f"{name}({', '.join(map(spell, value.args))})"
        return f"<{name}>"

    def fields(self, value: object) -> list[str] | None:
        if hasattr(type(value), "__dataclass_fields__"):
            return [field.name for field in sys.modules["dataclasses"].fields(value) if field.repr]
        if self.name_tuples and isinstance(value, tuple) and hasattr(value, "_fields"):
            return list(value._fields)
        return None


def spell(value: object, *, name_tuples: bool) -> str:
    try:
        return Speller(name_tuples=name_tuples).spell(value)
    except (TooLargeError, RecursionError, ValueError):
        return "<too large, or part of itself>"
    except AttributeError:
        return f"<unfinished {type(value).__name__}>"
