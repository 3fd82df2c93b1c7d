import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { temporaryFolder, workspace } from "../support/workspace.ts";
import { actions, citations, commandIn, runInSh } from "./checks.ts";
import { newUser, oneTopicOnly, plainUser, richUser } from "./fixtures.ts";

const READERS = [
  ["nta_search_tsutatsu", { keyword: "役員" }, "TSUTATSU_NOT_FOUND"],
  ["nta_get_tsutatsu", { name: "評基通", clause: "25" }, "TSUTATSU_NOT_FOUND"],
  ...[
    "search",
    "search_tax_answer",
    "search_qa",
    "search_kaisei_tsutatsu",
    "search_jimu_unei",
    "search_bunshokaitou",
  ].map((name) => [`nta_${name}`, { keyword: "見本" }, "DOC_NOT_FOUND"]),
  ...["kaisei_tsutatsu", "jimu_unei", "bunshokaitou"].map((name) => [
    `nta_get_${name}`,
    { docId: "shohi/1" },
    "DOC_NOT_FOUND",
  ]),
  ["nta_inspect_pdf_meta", { docType: "tax-answer", docId: "1120" }, "DOC_NOT_FOUND"],
];

/** The error of every tool that only reads. */
async function errorsOf(user, env) {
  const { call } = await user.serve(env);
  const errors = [];
  for (const [tool, args, code] of READERS) {
    errors.push(await call(tool, args));
    expect(errors.at(-1)).toMatchObject({ code, tool });
  }
  return errors;
}

function runSql(path, sql) {
  const db = new Database(path);
  db.run(sql);
  db.close();
}

test("SPEC-NTA-DB-SCHEMA-029 SPEC-NTA-DB-SCHEMA-101 with no file, the hint names the setting and a download, and nothing is created", async () => {
  const user = workspace();
  for (const error of await errorsOf(user, { HOUKI_NTA_DB_PATH: join(user.home, "deep/er/nta.db") })) {
    expect(error.hint).toStartWith("ローカル DB（~/deep/er/nta.db）がありません。このパスは HOUKI_NTA_DB_PATH で");
    expect(actions(error)).toEqual([...(error.tool === "nta_search" ? ["nta_download"] : []), "cli_bulk_download"]);
  }
  expect(readdirSync(user.home)).toEqual([]);
});

test("SPEC-NTA-DB-SCHEMA-029 an empty file has had nothing loaded, and stays empty", async () => {
  const user = workspace();
  writeFileSync(user.db, "");
  for (const error of await errorsOf(user)) {
    expect(error.hint).toStartWith("ローカル DB（~/nta.db）にはまだ何も投入されていません。");
    expect(actions(error)).toEqual([...(error.tool === "nta_search" ? ["nta_download"] : []), "cli_bulk_download"]);
  }
  expect(readFileSync(user.db)).toHaveLength(0);
});

test("SPEC-NTA-DB-SCHEMA-029 a DB without the kind recalls that a client may lack the shell's environment", async () => {
  const { hint } = await (await oneTopicOnly()).call("nta_search_tax_answer", { keyword: "医療費控除" });
  expect(hint).toStartWith('ローカル DB（~/nta.db）にタックスアンサー（doc_type="tax-answer"）が入っていません。`');
  expect(hint).toContain("環境変数を引き継がない");
});

test.each([
  ["a folder", "nta.db", (path) => mkdirSync(path)],
  ["not SQLite", "nta.db", (path) => writeFileSync(path, "メモ".repeat(100))],
  ["under a file", "nta.db/inner.db", (path) => writeFileSync(path, "")],
])("SPEC-NTA-DB-SCHEMA-029 a path that is %s cannot be opened", async (_, name, make) => {
  const user = workspace();
  make(user.db);
  for (const error of await errorsOf(user, { HOUKI_NTA_DB_PATH: join(user.home, name) })) {
    expect(error.hint).toStartWith(`ローカル DB（~/${name}）を開けません。`);
    expect(error).toMatchObject({ retryable: false, detail: { cause: expect.any(String) } });
    expect(actions(error)).toEqual([]);
  }
});

test.each([
  ["a newer schema", true, "PRAGMA user_version = 999", "更新"],
  ["an unreadable version", true, "UPDATE meta SET value = 'x' WHERE key = 'readerVersion'", "更新"],
  ["houki-nta-mcp's tables", false, "CREATE TABLE schema_meta (k); CREATE TABLE clause (n)", "houki-nta-mcp の DB"],
  ["another program's tables", false, "CREATE TABLE recipes (name)", "別のプログラム"],
])("SPEC-NTA-DB-SCHEMA-021 a DB with %s is explained and never written", async (_, isOurs, sql, words) => {
  const user = isOurs ? copyOf(await plainUser()) : workspace({ site: sampleSite() });
  runSql(user.db, sql);
  const before = readFileSync(user.db);
  for (const error of await errorsOf(user)) {
    expect(error.hint).toStartWith("ローカル DB（~/nta.db）");
    expect(error.hint).toContain(words);
    expect(actions(error)).toEqual([]);
  }
  expect((await user.json("get tax-answer 1120")).source).toBe("live");
  expect(readFileSync(user.db).equals(before)).toBeTrue();
});

const AWKWARD = `it's "a" $HOME; 税`;

test.each([
  ["the default", () => [{}, []]],
  ["HOUKI_NTA_DB_PATH at home", (home) => [{ HOUKI_NTA_DB_PATH: join(home, AWKWARD, "a.db") }, []]],
  ["a relative HOUKI_NTA_DB_PATH", () => [{ HOUKI_NTA_DB_PATH: "a.db" }, []]],
  ["XDG_DATA_HOME", () => [{ XDG_DATA_HOME: join(temporaryFolder(), AWKWARD) }, []]],
  ["--db-path", () => [{}, ["--db-path", join(temporaryFolder(), AWKWARD)]]],
])("SPEC-NTA-DB-SCHEMA-027 the suggested command fills the DB that %s chose", async (_, choose) => {
  const user = workspace({ site: sampleSite(), env: { HOUKI_NTA_DB_PATH: undefined } });
  const [env, flags] = choose(user.home);
  const search = () => user.json(["search", "jimu-unei", "重加算税", ...flags], { env });
  const { hint, next_actions } = await search();
  expect(commandIn(hint)).toBe(next_actions[0].example.command);
  await runInSh(user, commandIn(hint));
  expect((await search()).results).toHaveLength(1);
});

test("SPEC-NTA-DB-SCHEMA-028 a path is absolute, with the home folder as ~", async () => {
  const user = workspace({ env: { HOUKI_NTA_DB_PATH: undefined } });
  expect((await user.json("search qa 届出")).hint).toContain("（~/.local/share/houki-nta/nta.db）");
  expect((await user.json("search qa 届出 --db-path a.db")).hint).toContain("（~/a.db）");
  expect((await user.json(`search qa 届出 --db-path ${user.home}2/a.db`)).hint).toContain(`（${user.home}2/a.db）`);
});

test("SPEC-NTA-DB-SCHEMA-102 a running server follows a DB that appears, is replaced and goes", async () => {
  const user = await newUser();
  const search = () => user.call("nta_search_tax_answer", { keyword: "旧制度" });
  expect((await search()).code).toBe("DOC_NOT_FOUND");
  await user.run("download tax-answer");
  expect((await search()).results).toEqual([]);
  copyFileSync((await richUser()).db, user.db);
  expect(citations((await search()).results)).toEqual(["No.9001"]);
  rmSync(user.db);
  expect((await search()).hint).toContain("がありません");
});

test("SPEC-NTA-DB-SCHEMA-103 list gives no empty result for a book that is not loaded, or for a kind without books", async () => {
  const user = await loadedWorkspace(sampleSite(), "download tsutatsu tax-answer");
  const { code, next_actions } = await user.json("list tsutatsu --book 評基通");
  expect(code).toBe("TSUTATSU_NOT_FOUND");
  await runInSh(user, next_actions[0].example.command);
  expect(citations((await user.json("list tsutatsu --book 評基通")).documents)).toEqual(["評基通25-2"]);
  expect((await user.json("list tax-answer --book 法基通")).code).toBe("INVALID_ARGUMENT");
});
