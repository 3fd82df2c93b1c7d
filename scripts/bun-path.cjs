const { spawnSync } = require("node:child_process");
const { statSync } = require("node:fs");
const { dirname, join } = require("node:path");

const PLACEHOLDER_BYTES = 100_000;

/** The Bun that npm installed. Where npm runs no install scripts, Bun's own is run here. */
exports.bunPath = () => {
  const folder = dirname(require.resolve("bun/package.json"));
  const path = join(folder, "bin", "bun.exe");
  if (statSync(path).size < PLACEHOLDER_BYTES)
    spawnSync(process.execPath, ["install.js"], { cwd: folder, stdio: ["ignore", 2, 2] });
  return path;
};
