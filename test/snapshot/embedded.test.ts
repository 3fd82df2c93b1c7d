import { beforeAll, expect, test } from "bun:test";
import { copyFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf, expectSound, holdings } from "../store/inspect.ts";
import { leaveJournal } from "../store/journal.ts";
import { runBehind } from "../store/restricted.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ROOT, temporaryFolder, workspace } from "../support/workspace.ts";

const program = join(temporaryFolder(), "houki-nta");
const run = (user, words) => runBehind([program], user, words);
let source = null;

beforeAll(async () => {
  source = await loadedWorkspace();
  const file = join(source.home, "nta.snapshot");
  await source.run(["export", file]);
  await Bun.$`${process.execPath} ${join(ROOT, "scripts", "build.ts")} --snapshot ${file} --out ${program}`.quiet();
  rmSync(file);
}, 180_000);

test("alone on an empty machine it makes the DB at its first search, and only then", async () => {
  const user = workspace({ env: { HOUKI_NTA_DB_PATH: undefined } });
  user.env = Object.fromEntries(Object.entries(user.env).filter(([, value]) => value));
  const [first, second] = [
    await run(user, "search tax-answer 医療費控除"),
    await run(user, "search tax-answer 医療費控除"),
  ];
  expect([first.json.results[0].docId, second.json.results, second.stderr]).toEqual(["1120", first.json.results, ""]);
  const folder = join(user.home, ".local/share/houki-nta");
  expect(readdirSync(folder)).toEqual(["nta.db"]);
  expect(holdings(join(folder, "nta.db"))).toEqual(holdings(source.db));
});

test("first searches at the same time all answer", async () => {
  const user = workspace();
  const answers = await Promise.all([1, 2, 3].map(() => run(user, "search tsutatsu 社宅")));
  expect([answers.map(({ json }) => json.count), readdirSync(user.home)]).toEqual([[1, 1, 1], ["nta.db"]]);
  expectSound(user.db);
});

test("it never replaces a file that is there", async () => {
  const [used, other] = [await loadedWorkspace(sampleSite(), "download qa"), workspace()];
  writeFileSync(other.db, "memo");
  for (const user of [used, other]) {
    const before = digestOf(user.db);
    expect([(await run(user, "search tsutatsu 社宅")).code, digestOf(user.db)]).toEqual([1, before]);
  }
});

test("the journal of a DB that was killed and removed does not damage the new one", async () => {
  const user = workspace();
  copyFileSync((await loadedWorkspace(sampleSite(), "download qa")).db, user.db);
  leaveJournal(user.db);
  rmSync(user.db);
  expect((await run(user, "search tsutatsu 社宅")).json.count).toBe(1);
  expect(holdings(user.db)).toEqual(holdings(source.db));
  expectSound(user.db);
});
