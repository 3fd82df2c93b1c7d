import { describe, expect, test } from "bun:test";
import { closeSync, openSync, readdirSync, statSync, truncateSync, writeSync } from "node:fs";
import { join } from "node:path";
import { digestOf, expectSound, holdings, sql } from "../store/inspect.ts";
import { makeOutdated } from "../store/outdated.ts";
import { onSmallDisk, readOnlyUser, runBehind } from "../store/restricted.ts";
import { copyOf, loadedWorkspace } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";
import { largeSite, WORDS } from "./large-site.ts";

const loaded = await loadedWorkspace();
const before = holdings(loaded.db);
const large = await loadedWorkspace(largeSite(30), WORDS);
const snapshot = join(large.home, "nta.snapshot");
await large.run(["export", snapshot]);

describe("on a full disk", () => {
  test.each([
    ["a download", `download tsutatsu --book 法基通 --accept-shrink --base-url ${large.site.url}`],
    ["an import", `import ${snapshot}`],
  ])("%s says so and loses nothing, and finishes once there is room", async (_, words) => {
    const user = copyOf(loaded);
    const { code, json } = await runBehind(onSmallDisk(statSync(user.db).size + 200_000), user, words);
    expect([code, json.error]).toEqual([1, expect.stringContaining("ディスクの空き")]);
    expect((await user.json("search tsutatsu 社宅")).count).toBe(1);
    expectSound(user.db);
    expect(holdings(user.db)).toEqual(expect.arrayContaining(before));
    expect((await user.run(words)).code).toBe(0);
    expect(holdings(user.db)).toHaveLength(before.length + holdings(large.db).length);
  });

  test("a first download says so", async () => {
    const { code, json } = await runBehind(onSmallDisk(1024), workspace({ site: loaded.site }), "download");
    expect([code, json.error]).toEqual([1, expect.stringContaining("ディスクの空き")]);
  });

  test("an export leaves the earlier snapshot as it was", async () => {
    const state = () => [digestOf(snapshot), readdirSync(large.home)];
    const earlier = state();
    const { code, json } = await runBehind(onSmallDisk(9999), large, `export ${snapshot}`);
    expect([code, json.code, state()]).toEqual([1, "FILE_ERROR", earlier]);
  });

  test("an outdated DB still searches", async () => {
    const user = copyOf(loaded);
    makeOutdated(user.db);
    expect((await runBehind(onSmallDisk(1024), user, "search tsutatsu 非常勤")).json.count).toBe(1);
    expectSound(user.db);
  });
});

test.each([
  ["DB", { file: 0o444, folder: 0o777 }],
  ["folder", { file: 0o666, folder: 0o555 }],
  ["DB and folder", { file: 0o444, folder: 0o555 }],
])("a read-only %s still searches, and a download says why it cannot write", async (_, modes) => {
  const copy = copyOf(loaded);
  const user = readOnlyUser(copy, modes);
  expect((await user.run("search tsutatsu 社宅")).json.count).toBe(1);
  expect((await user.run("doctor --offline")).code).toBe(0);
  const { code, json } = await user.run("download");
  expect([code, json.code, json.error + json.hint]).toEqual([
    1,
    "DB_UNUSABLE",
    expect.stringContaining("読み取り専用"),
  ]);
  expect([digestOf(copy.db), readdirSync(copy.home)]).toEqual([digestOf(loaded.db), ["nta.db"]]);
});

describe("a damaged DB", () => {
  function overwrite(path, at, length) {
    const file = openSync(path, "r+");
    writeSync(file, Buffer.alloc(length, 0x55), 0, length, at);
    closeSync(file);
  }
  const rootOf = (path, table) =>
    (sql(path, `SELECT rootpage FROM sqlite_master WHERE name = '${table}'`)[0][0] - 1) *
    sql(path, "PRAGMA page_size")[0][0];

  test.each([
    ["cut short", (path) => truncateSync(path, statSync(path).size / 2)],
    ["without its header", (path) => overwrite(path, 0, 100)],
    ["without its schema", (path) => overwrite(path, 100, 3000)],
    ["without its documents", (path) => overwrite(path, rootOf(path, "documents"), 4096)],
    ["without its index", (path) => overwrite(path, rootOf(path, "terms_data"), 4096)],
  ])("%s is named as such, and not written", async (_, damage) => {
    const user = copyOf(loaded);
    damage(user.db);
    const damaged = digestOf(user.db);
    for (const words of ["search tsutatsu 社宅", `import ${snapshot}`]) {
      const { code, json } = await user.run(words);
      expect([words, code, json.hint]).toEqual([words, 1, expect.stringContaining("開けません")]);
    }
    expect((await user.run("doctor --offline")).code).toBe(1);
    expect(digestOf(user.db)).toBe(damaged);
  });
});
