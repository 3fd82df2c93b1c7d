import { expect, test } from "bun:test";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expectSound, holdings, sql } from "../store/inspect.ts";
import { leaveJournal } from "../store/journal.ts";
import { seededRandom } from "../support/corpus.ts";
import { copyOf, loadedWorkspace } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";
import { largeSite, WORDS } from "./large-site.ts";

/** In all, shared out among the operations. */
const KILLS = Number(process.env.HOUKI_NTA_TEST_KILLS ?? 10);

const site = largeSite(60);
const first = await loadedWorkspace(site, WORDS);
site.publish("改訂");
const second = await loadedWorkspace(site, WORDS);
const snapshot = join(second.home, "nta.snapshot");
await second.run(["export", snapshot]);

function outdated() {
  const user = copyOf(first);
  sql(
    user.db,
    "UPDATE contents SET json = replace(json, '結び', '')",
    "UPDATE meta SET value = 0 WHERE key = 'readerVersion'",
  );
  return user;
}

const OPERATIONS = [
  ["a first download", () => workspace({ site }), WORDS],
  ["a download of amendments", () => copyOf(first), WORDS],
  ["an import into nothing", () => workspace(), `import ${snapshot}`],
  ["an import into a used DB", () => copyOf(first), `import ${snapshot}`],
  ["a rebuild", outdated, "status"],
];

test.each(OPERATIONS)(
  "after kill -9 in %s, the next run ends as an undisturbed one",
  async (name, prepare, words) => {
    const undisturbed = prepare();
    const startedAt = performance.now();
    expect((await undisturbed.run(words)).code).toBe(0);
    let span = performance.now() - startedAt;
    const expected = Bun.hash(holdings(undisturbed.db).join());
    const random = seededRandom(name.length);
    for (let kills = 0; kills < KILLS / OPERATIONS.length; ) {
      const user = prepare();
      const child = user.spawn(words, { stdout: "ignore", stderr: "ignore" });
      await Bun.sleep(random() * span);
      child.kill("SIGKILL");
      await child.exited;
      // A run that was over before its kill does not count.
      if (child.signalCode) kills++;
      else span *= 0.8;

      // On a copy, so that the next run meets what the kill left.
      const left = workspace();
      for (const end of ["", "-journal"])
        if (existsSync(user.db + end)) await Bun.write(left.db + end, Bun.file(user.db + end));
      if (existsSync(left.db) && sql(left.db, "PRAGMA user_version")[0][0] > 0) expectSound(left.db);

      expect((await user.run(words)).code).toBe(0);
      expect(Bun.hash(holdings(user.db).join())).toBe(expected);
      expectSound(user.db);
      expect((await user.json("search tsutatsu 30-60-20")).hits[0].clauseNumber).toBe("30-60-20");
      for (const { home } of [user, left]) rmSync(home, { recursive: true });
    }
  },
  60_000 * KILLS,
);

test("a search rolls back what a killed writer left", async () => {
  const user = copyOf(first);
  leaveJournal(user.db);
  expect((await user.json("search tsutatsu 初版")).count).toBeGreaterThan(0);
  expect(holdings(user.db)).toEqual(holdings(first.db));
  expectSound(user.db);
});
