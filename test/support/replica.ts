import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onCleanUp, ROOT, workspace } from "./workspace.ts";

/** The replica of the Agency's site, its answer key and the queries. They are not part of this repository. */
export const SHARED = process.env.HOUKI_NTA_SHARED ?? join(ROOT, "..", "shared");
export const hasReplica = existsSync(join(SHARED, "site", "serve.ts"));

/** The rows of a tab-separated file, as objects keyed by its header. */
export function readTsv(path) {
  const [header, ...rows] = readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column] ?? ""])));
}

/** Runs a script that prints its address. In a process of its own, serving takes no time from what is measured. */
export async function startServer(script, ...args) {
  const server = Bun.spawn([process.execPath, script, ...args], { stdout: "pipe" });
  onCleanUp(() => server.kill());
  const { value } = await server.stdout.getReader().read();
  return { url: new TextDecoder().decode(value).trim() };
}

export async function startReplica(...flags) {
  const { url } = await startServer(join(SHARED, "site", "serve.ts"), ...flags);
  return { url, stats: async () => (await fetch(`${url}/__stats`)).json() };
}

const crawled = new Map();

/** A user who has downloaded the whole replica, once for all tests. Do not write to this DB: use `copyOf`. */
export function replicaWorkspace(...flags) {
  return crawled.getOrInsertComputed(flags.join(), async () => {
    const site = await startReplica(...flags);
    const user = workspace({ site, env: { HOUKI_NTA_TIMEOUT: "30" } });
    const report = await user.json("download");
    return { ...user, site, report, stats: await site.stats() };
  });
}

/** A user who has downloaded everything from the replicas of all three sites. */
export function everythingWorkspace() {
  return crawled.getOrInsertComputed("everything", async () => {
    const [site, { url }] = await Promise.all([startReplica("--more"), startServer(join(SHARED, "law", "serve.ts"))]);
    const user = workspace({ site, env: { HOUKI_NTA_TIMEOUT: "30", HOUKI_NTA_EGOV_URL: url, HOUKI_NTA_KFS_URL: url } });
    return { ...user, site, report: await user.json("download") };
  });
}
