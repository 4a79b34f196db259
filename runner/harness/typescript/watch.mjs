// Serves the calls that were put into a project's watched function. It is loaded into every
// process of the run, and hangs on `process`, which is all that jest's sandbox lets through.

import { openSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { spell } from "./spell.mjs";

const MAX_CHARACTERS = 300;
const MAX_IN_A_TEST = 600;
const MAX_IN_A_RUN = 8000;

// Taken now, since a test may replace any of them.
const home = process.env["HOME"] ?? "";
const [open, write, { stringify }] = [openSync, writeSync, JSON];

let channel = 0;
let calls = 0;
let inRun = 0;
let looking = false;
let test = "";
/** @type {Map<string, number>} */
const inTest = new Map();

/**
 * Neither runner has a public way to name the running test as its report does.
 * @param {any} scope the globals that the test sees
 * @returns {string}
 */
function runningTest(scope) {
  const names = [];
  let file = "";
  const vitest = scope.__vitest_worker__;
  const jest = scope[Symbol.for("$$jest-matchers-object")]?.state;
  if (vitest?.current?.type === "test") {
    file = vitest.filepath;
    for (let at = vitest.current; at && !at.filepath; at = at.suite) {
      names.unshift(at.name);
    }
  } else if (jest) {
    file = jest.testPath;
    const key = Object.getOwnPropertySymbols(scope).find(
      ({ description }) => description === "JEST_STATE_SYMBOL",
    );
    const running = key && scope[key].currentlyRunningTest;
    for (let at = running; at?.parent; at = at.parent) names.unshift(at.name);
  } else {
    return scope.process.env["ETUDE_TEST"] ?? "";
  }
  const name = names.join(" > ");
  return name && `${relative(join(home, "project"), file)}::${name}`;
}

/** @param {object} seen */
function send(seen) {
  channel ||= open(join(home, "etude-sightings.jsonl"), "a");
  write(channel, stringify({ event: "seen", seen: { test, ...seen } }) + "\n");
}

/**
 * @param {number} call
 * @param {number} line
 * @param {Record<string, () => unknown>} readers
 */
function see(call, line, readers) {
  const shown = inTest.get(test) ?? 0;
  if (call === 0 || looking || shown >= MAX_IN_A_TEST) return;
  inTest.set(test, shown + 1);
  inRun++;
  looking = true;
  /** @type {Record<string, string>} */
  const values = {};
  for (const [name, read] of Object.entries(readers)) {
    try {
      values[name] = spell(read(), MAX_CHARACTERS);
    } catch {
      // It is not initialised yet.
    }
  }
  looking = false;
  send({ call, line, values });
}

/**
 * Returns the number of a call that is to be followed, or else 0.
 * @param {unknown} scope
 * @param {Record<string, () => unknown>} readers
 */
function enter(scope, readers) {
  if (looking) return 0;
  test = runningTest(scope);
  const shown = inTest.get(test) ?? 0;
  if (shown < MAX_IN_A_TEST && inRun < MAX_IN_A_RUN) {
    see(++calls, 0, readers);
    return calls;
  }
  if (shown === 0) {
    inTest.set(test, 1);
    send({});
  }
  return 0;
}

/** @type {<T>(call: number, line: number, value: T) => T} */
function result(call, line, value) {
  see(call, line, { return: () => value });
  return value;
}

Reflect.set(process, "etude", {
  enter,
  see,
  result,
  requireFrom: createRequire,
});
