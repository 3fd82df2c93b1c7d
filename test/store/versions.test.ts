import { Database } from "bun:sqlite";
import { describe, expect, test } from "bun:test";
import { readdirSync, writeFileSync } from "node:fs";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ANSWER, ANSWER_INDEX, CONTENTS, LINK_TO_ANSWER, SECTION_2, SECTION_4 } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";
import { changesOf, digestOf, expectSound, holdings, sql } from "./inspect.ts";
import { makeOutdated } from "./outdated.ts";
import { readOnlyUser } from "./restricted.ts";

describe("a DB that an older parser wrote", () => {
  test("is read again from its pages, once, with no request and no amendment", async () => {
    const user = await loadedWorkspace();
    const before = holdings(user.db);
    makeOutdated(user.db);
    const first = await user.run("search tsutatsu 社宅");
    expect([first.json.count, user.site.requests, holdings(user.db)]).toEqual([1, [], before]);
    expect(first.stderr).toContain("読み直して");
    expect((await user.run("search tsutatsu 社宅")).stderr).toBe("");
    expect(await user.json("download")).toMatchObject({ added: 0, amended: 0, withdrawn: 0, restored: 0 });
    expectSound(user.db);
  });

  test("keeps its history, its withdrawn documents and those of dead pages", async () => {
    const user = await loadedWorkspace();
    user.site.edit(SECTION_2, "肩書", "役職");
    user.site.edit(ANSWER_INDEX, LINK_TO_ANSWER, "");
    user.site.pages.delete(SECTION_4);
    await user.run("download");
    const before = holdings(user.db);
    makeOutdated(user.db);
    await user.run("status");
    expect(holdings(user.db)).toEqual(before);
    expect(changesOf(user.db, ANSWER)).toEqual(["first", "withdrawn"]);
  });

  test("does not take an old wording back from a page that has left the contents", async () => {
    const user = await loadedWorkspace();
    const { site } = user;
    const moved = /<h2>（子会社.*\n.*\n/.exec(site.pages.get(SECTION_4))[0].replace("寄附金に", "贈与に");
    site.edit(CONTENTS, /<p[^\n]*02\.htm.*/, "");
    site.edit(SECTION_2, "</div></div>", `${moved}</div></div>`);
    expect(await user.json("download")).toMatchObject({ amended: 1 });
    site.edit(SECTION_2, moved, "");
    expect(await user.json("download")).toMatchObject({ withdrawn: 1 });
    const before = holdings(user.db);
    makeOutdated(user.db);
    await user.run("status");
    expect(holdings(user.db)).toEqual(before);
  });

  test("is read again in memory if it cannot be written", async () => {
    const user = await loadedWorkspace();
    makeOutdated(user.db);
    const before = digestOf(user.db);
    expect((await readOnlyUser(user).run("search tsutatsu 社宅")).json.count).toBe(1);
    expect(digestOf(user.db)).toBe(before);
  });

  test("is read again once when several searches find it so", async () => {
    const user = await loadedWorkspace();
    const before = holdings(user.db);
    makeOutdated(user.db);
    const answers = await Promise.all([1, 2, 3].map(() => user.json("search tsutatsu 社宅")));
    expect([answers.map(({ count }) => count), holdings(user.db)]).toEqual([[1, 1, 1], before]);
    expectSound(user.db);
  });
});

describe("a file that is not ours to write", async () => {
  const ours = await loadedWorkspace(sampleSite(), "download tax-answer");
  const snapshot = `${ours.home}/nta.snapshot`;
  await ours.run(["export", snapshot]);
  const changed = (statement) => () => {
    const user = copyOf(ours);
    sql(user.db, statement);
    return user;
  };
  const made = (make) => () => {
    const user = workspace({ site: ours.site });
    make(user.db);
    return user;
  };
  const database = (schema) =>
    made((path) => {
      const db = new Database(path);
      db.run(schema);
      db.close();
    });

  test.each([
    ["a newer schema", changed("PRAGMA user_version = 999"), "より新しい版"],
    ["a newer parser's", changed("UPDATE meta SET value = 999 WHERE key = 'readerVersion'"), "より新しい版"],
    [
      "the original's",
      database("PRAGMA journal_mode = WAL; CREATE TABLE schema_meta (key); CREATE TABLE tsutatsu (id)"),
      "houki-nta-mcp の DB",
    ],
    ["another program's", database("CREATE TABLE notes (text)"), "別のプログラム"],
    ["no DB at all", made((path) => writeFileSync(path, "memo ".repeat(99))), "開けません"],
  ])("is explained and never written: %s", async (_, make, hint) => {
    const user = make();
    const state = () => [digestOf(user.db), readdirSync(user.home)];
    const before = state();
    for (const words of ["search tax-answer 医療費", "download", `import ${snapshot}`, "export out.snapshot"]) {
      const { code, json } = await user.run(words);
      expect([words, code, json.hint]).toEqual([words, 1, expect.stringContaining(hint)]);
    }
    expect((await user.run("doctor --offline")).code).toBe(1);
    expect((await user.run("get tax-answer 1120")).stdout).toContain("医療費控除");
    expect(state()).toEqual(before);
  });
});
