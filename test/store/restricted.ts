import { chmodSync, copyFileSync, existsSync, linkSync } from "node:fs";
import { join } from "node:path";
import { EXECUTABLE, onCleanUp, temporaryFolder } from "../support/workspace.ts";

const NOBODY = 65534;
let program = null;

/** Runs the executable behind other words, such as a shell that sets a limit. */
export async function runBehind(prefix, { home, env }, words, options = {}) {
  const child = Bun.spawn([...prefix, ...words.split(" ")], {
    cwd: home,
    env,
    stdout: "pipe",
    stderr: "pipe",
    ...options,
  });
  const [stdout, stderr, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  return { stdout, stderr, code, json: JSON.parse(stdout || "null") };
}

/** The same user, with these modes on the DB and its folder. Root ignores modes, so root runs it as nobody. */
export function readOnlyUser(user, { file = 0o444, folder = 0o555 } = {}) {
  chmodSync(user.db, file);
  chmodSync(user.home, folder);
  onCleanUp(() => chmodSync(user.home, 0o700));
  if (process.getuid() !== 0) return { run: (words) => runBehind([EXECUTABLE], user, words) };
  return { run: (words) => runBehind([reachableExecutable()], user, words, { uid: NOBODY, gid: NOBODY }) };
}

// The checkout may lie in a folder that only root can enter.
function reachableExecutable() {
  if (program && existsSync(program)) return program;
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  program = join(folder, "houki-nta");
  try {
    linkSync(EXECUTABLE, program);
  } catch {
    copyFileSync(EXECUTABLE, program);
  }
  return program;
}

/** To a process, a limit on the size of its files is a disk that fills up. sh counts blocks of 512 bytes. */
export const onSmallDisk = (bytes) => [
  "sh",
  "-c",
  `trap '' XFSZ; ulimit -f ${Math.floor(bytes / 512)}; exec "$0" "$@"`,
  EXECUTABLE,
];
