// Writes the .vsix, with the server inside. An argument names another output file.
import { chmod, copyFile, mkdir, rm } from "node:fs/promises";
import path from "node:path";
import process from "node:process";
import { createVSIX } from "@vscode/vsce";

const root = path.dirname(import.meta.dirname);
const program = process.platform === "win32" ? "etude-lsp.exe" : "etude-lsp";
const server = path.resolve(root, process.env.ETUDE_SERVER ?? `../../bin/${program}`);
const bundled = path.join(root, "server", program);

await mkdir(path.dirname(bundled), { recursive: true });
await rm(bundled, { force: true });
try {
  await copyFile(server, bundled);
} catch (cause) {
  throw new Error(`Cannot bundle ${server}. Build the server, or name it in ETUDE_SERVER.`, { cause });
}
// The archive keeps this mode, and VS Code restores it.
await chmod(bundled, 0o755);

for (const name of ["LICENSE", "THIRD-PARTY-NOTICES.md"]) {
  await copyFile(path.join(root, "../..", name), path.join(root, name));
}

await createVSIX({
  cwd: root,
  packagePath: path.resolve(root, process.argv[2] ?? "etude.vsix"),
  dependencies: false,
  allowMissingRepository: true,
});
