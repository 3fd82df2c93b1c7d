import { describe, expect, test } from "bun:test";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { page } from "../../src/demo/markup.ts";
import { seededRandom } from "../support/corpus.ts";
import { sampleSite } from "../support/sample.ts";
import { ANSWER } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";
import { digestOf, expectSound, holdings, sql } from "./inspect.ts";
import { onSmallDisk, readOnlyUser, runBehind } from "./restricted.ts";

// Release 0.1.0 made these from two downloads of its sample site. No.1120 links to a Q&A page that it never fetched,
// and No.2603 has a ⑲ that it read as ①. Before the second download, every tax answer got a new as-of line, No.2603
// and 法基通9-2-9 were amended, and No.1122 left the index.
const OLD_DB = Bun.zstdDecompressSync(readFileSync(join(import.meta.dir, "0.1.0", "nta.db.zst")));
const OLD_SNAPSHOT = join(import.meta.dir, "0.1.0", "nta.snapshot");
const QA_PAGE = ANSWER.replace(".htm", "_qa.htm");
const CHANGES = "changes --since 2000-01-01";

function oldUser(site) {
  const user = workspace({ site });
  writeFileSync(user.db, OLD_DB);
  return user;
}

/** The site as 0.1.0 last saw it, with the page that it did not ask for. */
function oldSite() {
  const stored = sql(oldUser().db, "SELECT path, zstd FROM page_bodies");
  const pages = new Map(stored.map(([path, zstd]) => [path, Bun.zstdDecompressSync(zstd).toString()]));
  pages.set(QA_PAGE, page("No.1120 医療費のQ&A【見本】", "<p>治療用の眼鏡なら対象です。</p>"));
  return sampleSite(pages);
}

const timeline = (db) =>
  sql(db, "SELECT key, at, wording IS NULL, fetchedAt FROM events JOIN documents ON id = document ORDER BY 1, 2");
const pagesIn = (db) => sql(db, "SELECT path, hash, etag, fetchedAt FROM pages ORDER BY path");
const old = oldUser().db;

describe.each([
  ["DB", async (site) => oldUser(site)],
  [
    "snapshot",
    async (site) => {
      const user = workspace({ site });
      expect((await user.run(["import", OLD_SNAPSHOT])).code).toBe(0);
      return user;
    },
  ],
])("a %s of 0.1.0", (_, open) => {
  test("opens whole, with its history and pages, and with no request", async () => {
    const site = oldSite();
    const user = await open(site);
    expect((await user.json("search tsutatsu 別荘")).count).toBe(1);
    expect([timeline(user.db), pagesIn(user.db), site.requests]).toEqual([timeline(old), pagesIn(old), []]);
    expect((await user.json("get No.1122")).standing).toBe("withdrawn");
    expect((await user.json("history 法基通9-2-9")).versions.map(({ text }) => /社宅|別荘/.exec(text)[0])).toEqual([
      "社宅",
      "別荘",
    ]);
    expect(sql(user.db, "SELECT * FROM pragma_freelist_count, pragma_auto_vacuum")).toEqual([[0, 2]]);
    expectSound(user.db);
  });

  test("gets the reading fixes, which show as no amendment", async () => {
    const user = await open();
    expect((await user.json("get No.2603")).text).toContain("所令69⑲");
    const { changes, redated } = await user.json(CHANGES);
    expect(changes.map(({ citation, change }) => `${citation} ${change}`).sort()).toEqual([
      "No.1122 withdrawn",
      "No.2603 amended",
      "法基通9-2-9 amended",
    ]);
    expect(redated).toBe(4);
    expect(JSON.stringify(changes.find(({ citation }) => citation === "No.2603").diff)).not.toContain("所令69");
  });

  test("says that it lacks the pages that 0.1.0 skipped, and gains them as no amendment", async () => {
    const user = await open(oldSite());
    const before = await user.json(CHANGES);
    expect((await user.json("search tax-answer 治療用の眼鏡")).coverage).toMatchObject({
      complete: false,
      unread_pages: 1,
    });
    expect(await user.json("download tax-answer tsutatsu")).toMatchObject({
      ok: true,
      added: 0,
      amended: 0,
      redated: 0,
      withdrawn: 0,
    });
    expect(await user.json("search tax-answer 治療用の眼鏡")).toMatchObject({
      results: [{ docId: "1120" }],
      coverage: { complete: true },
    });
    expect((await user.json(CHANGES)).changes.map(({ diff }) => diff)).toEqual(before.changes.map(({ diff }) => diff));
    expect(JSON.stringify((await user.json("history No.1120")).versions.map(({ diff }) => diff))).not.toContain(
      "治療用",
    );
  });

  test("shows an amendment that comes with such a page, and only the amendment", async () => {
    const site = oldSite();
    const user = await open(site);
    site.edit(ANSWER, "明細書", "一覧表");
    expect(await user.json("download tax-answer")).toMatchObject({ amended: 1 });
    const [{ citation, diff }] = (await user.json(CHANGES)).changes;
    expect([citation, diff.map(({ after }) => after)]).toEqual(["No.1120", [expect.stringContaining("一覧表")]]);
  });
});

describe("the migration", async () => {
  const migrated = oldUser();
  const startedAt = performance.now();
  await migrated.run("status");
  const span = performance.now() - startedAt;

  test("changes nothing when its own snapshot is imported afterwards", async () => {
    expect(await oldUser().json(["import", OLD_SNAPSHOT])).toMatchObject({ added: 0, updated: 0 });
  });

  test("loses nothing when it is killed", async () => {
    const random = seededRandom(11);
    for (let kills = 0; kills < 8; kills++) {
      const user = oldUser();
      const child = user.spawn("status", { stdout: "ignore", stderr: "ignore" });
      await Bun.sleep(random() * span);
      child.kill("SIGKILL");
      await child.exited;
      expect((await user.run("status")).code).toBe(0);
      expect(holdings(user.db)).toEqual(holdings(migrated.db));
      expectSound(user.db);
    }
  });

  test.each([0.1, 1])("loses nothing on a disk with room for %d of the file, and still answers", async (share) => {
    const user = oldUser();
    const { json } = await runBehind(onSmallDisk(statSync(user.db).size * share), user, "search tsutatsu 別荘");
    expect([json.count, timeline(user.db)]).toEqual([1, timeline(old)]);
    await user.run("status");
    expect(holdings(user.db)).toEqual(holdings(migrated.db));
  });

  test("happens in memory for a DB that cannot be written", async () => {
    const user = oldUser();
    expect((await readOnlyUser(user).run("get No.2603")).json.text).toContain("所令69⑲");
    expect(digestOf(user.db)).toBe(digestOf(old));
  });

  test("happens once for calls that reach a server together", async () => {
    const { call } = await oldUser().serve();
    const answers = await Promise.all([1, 2, 3].map(() => call("nta_search_tsutatsu", { keyword: "別荘" })));
    expect(answers.map(({ count }) => count)).toEqual([1, 1, 1]);
  });
});
