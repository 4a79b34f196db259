// Runs a project's node:test files, each from its bundle, and writes the results as jest would.

import { writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { beforeEach, run } from "node:test";
import { pathToFileURL } from "node:url";

const BUNDLE = ".etude.mjs";
const home = process.env["HOME"] ?? "";

/** @param {string} file */
async function runFile(file) {
  const suite = {
    name: file,
    status: "passed",
    message: "",
    /** @type {object[]} */
    assertionResults: [],
  };
  /** @type {string[]} */
  const names = [];
  let errors = "";
  process.env["ETUDE_TEST_FILE"] = file;
  for await (const { type, data } of run({ files: [import.meta.filename] })) {
    if (type === "test:stdout") process.stdout.write(data.message);
    if (type === "test:stderr") process.stderr.write(data.message);
    if (type === "test:stderr") errors += data.message;
    if (type === "test:start") names[data.nesting] = data.name;
    if (type !== "test:pass" && type !== "test:fail") continue;
    const error = type === "test:fail" ? data.details.error : undefined;
    if (data.name === import.meta.filename) {
      if (error) suite.status = "failed";
      suite.message = /^\w*Error\b[^]*/m.exec(errors)?.[0] ?? errors;
    } else if (data.details.type !== "suite" && !data.skip && !data.todo) {
      suite.assertionResults.push({
        ancestorTitles: names.slice(0, data.nesting),
        title: data.name,
        status: error ? "failed" : "passed",
        failureMessages: error ? [error.cause?.stack ?? error.message] : [],
      });
    }
  }
  return suite;
}

// node:test gives each file a process, in which this module runs again.
const own = process.env["ETUDE_TEST_FILE"];
if (own) {
  process.setSourceMapsEnabled(true);
  beforeEach((context) => {
    const name = Reflect.get(context, "fullName") ?? context.name;
    process.env["ETUDE_TEST"] =
      `${relative(join(home, "project"), own)}::${name}`;
  });
  await import(pathToFileURL(own + BUNDLE).href);
} else {
  const testResults = [];
  for (const file of process.argv.slice(2)) {
    testResults.push(await runFile(resolve(file)));
  }
  writeFileSync(
    join(home, "etude-results.json"),
    JSON.stringify({ testResults }),
  );
}
