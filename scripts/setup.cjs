// Installs the pinned dependencies, Bun among them, unless they are current. Plain Node, because Bun may not be here yet.
const { spawnSync } = require("node:child_process");
const { statSync } = require("node:fs");
const { join } = require("node:path");
const { bunPath } = require("./bun-path.cjs");

const root = join(__dirname, "..");
const modifiedAt = (file) => statSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (
  modifiedAt("node_modules/.package-lock.json") < modifiedAt("package-lock.json") ||
  !modifiedAt("node_modules/typescript")
) {
  const { status } = spawnSync("npm ci --include=dev --no-audit --no-fund", {
    cwd: root,
    shell: true,
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}
bunPath();
