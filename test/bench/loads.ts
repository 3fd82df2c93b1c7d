import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { sql } from "../store/inspect.ts";
import { workspace } from "../support/workspace.ts";
import { median, timeWithMemory } from "./measure.ts";

/** Downloads into a new DB, and times that and what else a user does with a whole DB. */
export function loadAndTime(site, words, env) {
  const user = workspace({ site, env: { HOUKI_NTA_TIMEOUT: "30", ...env } });
  const snapshot = join(user.home, "nta.snapshot");
  const imported = join(user.home, "imported.db");
  const steps = {
    download: [["download", ...words], user.db],
    revalidate: [["download", ...words]],
    export: [["export", snapshot], snapshot],
    import: [["import", snapshot, `--db-path=${imported}`], imported],
  };
  const loads = Object.entries(steps).map(([name, [args, file]]) => {
    const { stdout, ...figures } = timeWithMemory(args, user.env);
    return { name, ...figures, ...JSON.parse(stdout), fileMb: file && statSync(file).size / 1e6 };
  });
  const [[characters]] = sql(user.db, "SELECT sum(size) FROM documents");
  return { user, loads, snapshot, characters };
}

/** Whole CLI searches, one after another, for as long as another command writes to the same DB. */
async function searchesDuring(user, words) {
  const writer = user.spawn(words, { stdout: "ignore" });
  // A re-reading says that it has begun. Before that, the search itself would be the one to do it.
  if (words[0] === "status") await writer.stderr.getReader().read();
  const times = [];
  await Bun.sleep(100);
  while (writer.exitCode === null) {
    const start = performance.now();
    const { json } = await user.run("search tax-answer 医療費控除");
    if (!json.results?.length) throw new Error(JSON.stringify(json));
    times.push(performance.now() - start);
    await Bun.sleep(20);
  }
  return { count: times.length, median: median(times), worst: Math.max(...times) };
}

export async function timeSearchesDuringLoads(site, { user, snapshot }) {
  const importing = workspace({ site });
  await importing.run("download tax-answer");
  const rereading = workspace({ site });
  copyFileSync(user.db, rereading.db);
  sql(rereading.db, "UPDATE meta SET value = value - 1 WHERE key = 'readerVersion'");
  return {
    "an import": await searchesDuring(importing, ["import", snapshot]),
    "a re-reading": await searchesDuring(rereading, ["status"]),
  };
}
