import { expect, test } from "bun:test";
import { join } from "node:path";
import { expectSound, holdings, sql } from "../store/inspect.ts";
import { leaveJournal } from "../store/journal.ts";
import { copyOf, loadedWorkspace } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";
import { expectToSurviveKills, TIME_FOR_KILLS } from "./kills.ts";
import { largeSite, WORDS } from "./large-site.ts";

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
    "UPDATE contents SET zstd = pack(replace(unpack(zstd), '結び', ''))",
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
  (name, prepare, words) =>
    expectToSurviveKills({
      prepare,
      words,
      seed: name.length,
      viewOf: async (user) => (await user.json("search tsutatsu 30-60-20")).hits[0].clauseNumber,
    }),
  TIME_FOR_KILLS,
);

test("a search rolls back what a killed writer left", async () => {
  const user = copyOf(first);
  leaveJournal(user.db);
  expect((await user.json("search tsutatsu 初版")).count).toBeGreaterThan(0);
  expect(holdings(user.db)).toEqual(holdings(first.db));
  expectSound(user.db);
});
