#!/usr/bin/env node
// What `npm install -g` puts on the PATH. The first run builds the executable and, where it can, leaves a link to it
// in place of this file, so that later runs do not pay for starting Node.
const { spawn, spawnSync } = require("node:child_process");
const { accessSync, constants, existsSync, renameSync, symlinkSync } = require("node:fs");
const { basename, dirname, join } = require("node:path");
const { bunPath } = require("../scripts/bun-path.cjs");

const root = join(__dirname, "..");
const executable = join(root, "dist", process.platform === "win32" ? "houki-nta.exe" : "houki-nta");

function build() {
  try {
    accessSync(root, constants.W_OK);
    console.error("初回の準備をしています（30 秒ほどかかります）");
    const { status } = spawnSync(bunPath(), [join(root, "scripts", "build.ts")], { cwd: root, stdio: "ignore" });
    if (status !== 0 || process.platform === "win32" || basename(dirname(root)) !== "node_modules") return;
    symlinkSync(join("..", "dist", "houki-nta"), `${__filename}.${process.pid}`);
    renameSync(`${__filename}.${process.pid}`, __filename);
  } catch {
    // An installation that this user cannot write to runs from its source.
  }
}

if (!existsSync(executable)) build();
const [command, ...args] = existsSync(executable)
  ? [executable]
  : [bunPath(), "--no-env-file", `--config=${join(root, "bunfig.toml")}`, join(__dirname, "houki-nta.ts")];
const child = spawn(command, [...args, ...process.argv.slice(2)], { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code, signal) => {
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  else process.exit(code);
});
