// Spells a value as a literal. What has no literal is named in angle brackets.

import { types } from "node:util";

const MAX_CHARACTERS = 1 << 20;
const MAX_DEPTH = 50;
const ESCAPES = /\\(.)/g;
/** @type {Record<string, string>} */
const LONG_ESCAPES = { b: "\\u0008", f: "\\u000c" };
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const OPAQUE = [
  types.isPromise,
  types.isRegExp,
  types.isGeneratorObject,
  types.isMapIterator,
  types.isSetIterator,
  types.isWeakMap,
  types.isWeakSet,
  types.isAnyArrayBuffer,
  types.isBoxedPrimitive,
];

class TooLarge extends Error {}

/** @param {string} text */
function quote(text) {
  return JSON.stringify(text).replace(
    ESCAPES,
    (escape, letter) => LONG_ESCAPES[letter] ?? escape,
  );
}

/** @param {unknown} value */
function scalar(value) {
  switch (typeof value) {
    case "string":
      if (value.length > MAX_CHARACTERS) throw new TooLarge();
      return quote(value);
    case "bigint":
      return `${value}n`;
    case "function":
    case "symbol":
      return `<${typeof value}>`;
    default:
      return String(value);
  }
}

/**
 * @param {object} value
 * @param {(part: unknown) => string} part
 */
function compound(value, part) {
  if (Array.isArray(value) || types.isTypedArray(value)) {
    return `[${Array.from(/** @type {unknown[]} */ (value), part).join(", ")}]`;
  }
  // Maps and sets keep their order, which the language defines.
  if (types.isMap(value)) return `new Map(${part([...value])})`;
  if (types.isSet(value)) return `new Set(${part([...value])})`;
  if (types.isDate(value)) {
    return `new Date(${part(value.toJSON() ?? "Invalid Date")})`;
  }
  const name = Object.getPrototypeOf(value)?.constructor?.name || "Object";
  if (value instanceof Error || types.isNativeError(value)) {
    return `new ${name}(${part(value.message)})`;
  }
  if (OPAQUE.some((is) => is(value)) || Symbol.toStringTag in value) {
    return `<${Reflect.get(value, Symbol.toStringTag) ?? name}>`;
  }
  const fields = Object.entries(value).map(([key, field]) => {
    const quoted = part(key);
    return `${IDENTIFIER.test(key) ? key : quoted}: ${part(field)}`;
  });
  return `${name === "Object" ? "" : name + " "}{${fields.join(", ")}}`;
}

/**
 * @param {unknown} whole
 * @param {number} [room]
 */
export function spell(whole, room = MAX_CHARACTERS) {
  /** @type {(value: unknown, depth: number) => string} */
  const spellAt = (value, depth) => {
    const isCompound = typeof value === "object" && value !== null;
    const text = isCompound ? "" : scalar(value);
    room -= 2 + text.length;
    if (room < 0 || depth > MAX_DEPTH) throw new TooLarge();
    return isCompound
      ? compound(value, (part) => spellAt(part, depth + 1))
      : text;
  };
  try {
    return spellAt(whole, 0);
  } catch (error) {
    return error instanceof TooLarge
      ? "<too large, or part of itself>"
      : "<raises an exception when read>";
  }
}
