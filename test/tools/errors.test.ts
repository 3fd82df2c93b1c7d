import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { copyOf } from "../support/sample.ts";
import { expectBlankRefused, expectRefused } from "./checks.ts";
import { ANSWERS, newUser, plainUser } from "./fixtures.ts";

const { call, client } = await plainUser();
const { tools } = await client.listTools();

test("SPEC-NTA-COMMON-ERRORS-001 an error is a result with isError and JSON in either format, and a success has no isError", async () => {
  const failure = await client.callTool({ name: "nta_get_tax_answer", arguments: { no: "x", format: "markdown" } });
  expect(failure.isError).toBeTrue();
  expect(JSON.parse(failure.content[0].text)).toMatchObject({ error: expect.any(String), code: "INVALID_ARGUMENT" });
  const success = await client.callTool({ name: "nta_get_tax_answer", arguments: { no: "1120" } });
  expect(success).toEqual({ content: [{ type: "text", text: expect.stringMatching(/^# No\.1120/) }] });
});

test("SPEC-NTA-COMMON-ERRORS-002 an unknown tool is answered with the list of tools", async () => {
  const response = await call("nta_search_everything", {});
  expect(response).toMatchObject({ code: "UNKNOWN_TOOL", retryable: false, next_actions: [{ action: "list_tools" }] });
  for (const { name } of tools) expect(response.hint).toContain(name);
});

test("SPEC-NTA-COMMON-ERRORS-003 a call without arguments names each required one", async () => {
  for (const { name, inputSchema } of tools) {
    const { detail } = await call(name, undefined);
    // Its schema cannot require the three, because a docId stands for them.
    const required = name === "nta_get_qa" ? ["topic", "category", "id"] : inputSchema.required;
    expect(detail?.issues ?? []).toEqual(required.map((path) => ({ path, message: "必須の引数です" })));
  }
});

test("SPEC-NTA-COMMON-ERRORS-004 SPEC-NTA-COMMON-ERRORS-007 every tool refuses an unknown argument and points to its schema", async () => {
  for (const { name, inputSchema } of tools) {
    expect(inputSchema.additionalProperties).toBeFalse();
    const response = await call(name, { toString: 1 });
    expect(response).toMatchObject({ code: "INVALID_ARGUMENT", tool: name, next_actions: [{ action: "list_tools" }] });
    expect(response.hint).toContain("inputSchema");
    expect(response.detail.issues.at(-1)).toEqual({ path: "toString", message: "inputSchema に無い引数です" });
  }
});

test("SPEC-NTA-COMMON-ERRORS-005 SPEC-NTA-COMMON-ERRORS-011 a wrong type or a value outside an enum has its own message", async () => {
  await expectRefused("nta_search_qa", { keyword: 1 }, "keyword", "文字列で指定してください");
  await expectRefused("nta_search_qa", { keyword: null }, "keyword", "文字列で指定してください");
  await expectRefused("nta_search_qa", { keyword: "届出", limit: [] }, "limit", "整数で指定してください");
  await expectRefused(
    "nta_get_tax_answer",
    { no: "1120", format: "xml" },
    "format",
    "markdown・json のどれかで指定してください",
  );
});

test("SPEC-NTA-COMMON-ERRORS-006 an unexpected exception is an INTERNAL_ERROR, and the server goes on", async () => {
  const user = copyOf(await plainUser());
  const db = new Database(user.db);
  db.run("UPDATE contents SET zstd = x'00'");
  db.close();
  const damaged = await user.serve();
  expect(await damaged.call("nta_get_tax_answer", { no: "1120" })).toMatchObject({
    code: "INTERNAL_ERROR",
    retryable: false,
    detail: { cause: expect.any(String) },
  });
  expect((await damaged.call("resolve_abbreviation", { abbr: "消基通" })).in_scope).toBeTrue();
});

test("SPEC-NTA-COMMON-ERRORS-008 bad arguments create no DB and cause no request", async () => {
  const user = await newUser();
  for (const args of [{ no: "11" }, { no: "1120", page: 0 }, { no: " " }])
    expect((await user.call("nta_get_tax_answer", args)).code).toBe("INVALID_ARGUMENT");
  expect(user.site.requests).toEqual([]);
  expect(existsSync(user.db)).toBeFalse();
});

test("SPEC-NTA-COMMON-ERRORS-009 a page that cannot be read is an INTERNAL_ERROR", async () => {
  const user = await newUser();
  user.site.pages.set(`${ANSWERS}/shotoku/1120.htm`, "<html><body>ただいま整備中です</body></html>");
  expect(await user.call("nta_get_tax_answer", { no: "1120" })).toMatchObject({
    code: "INTERNAL_ERROR",
    retryable: false,
    detail: { cause: expect.any(String) },
  });
});

test("SPEC-NTA-COMMON-ERRORS-010 every violation is listed, known arguments first", async () => {
  const { detail } = await call("nta_search_qa", { domain: "tax", limit: 0, keyword: 1 });
  expect(detail.issues.map(({ path }) => path)).toEqual(["keyword", "limit", "domain"]);
});

test("SPEC-NTA-COMMON-ERRORS-012 a value is not converted to the type that it resembles", async () => {
  await expectRefused(
    "nta_search_qa",
    { keyword: "届出", hasPdf: "true" },
    "hasPdf",
    "true か false で指定してください",
  );
  await expectRefused("nta_get_tax_answer", { no: 1120 }, "no", "文字列で指定してください");
});

test("SPEC-NTA-COMMON-ERRORS-013 every required free text has a minLength of 1", () => {
  for (const { inputSchema } of tools) {
    const texts = inputSchema.required.map((name) => inputSchema.properties[name]).filter((each) => !each.enum);
    for (const text of texts) expect(text.minLength).toBe(1);
  }
});

test("SPEC-NTA-COMMON-ERRORS-014 whitespace alone is refused as empty", () =>
  expectBlankRefused("nta_search", "keyword"));

test("SPEC-NTA-COMMON-ERRORS-015 a malformed id is repeated, with its form and examples", async () => {
  const { error, hint } = await expectRefused(
    "nta_get_tax_answer",
    { no: "61a" },
    "no",
    expect.stringContaining("4 桁"),
  );
  expect(error).toContain("61a");
  expect(hint).toContain("1120");
});

test("SPEC-NTA-COMMON-ERRORS-016 what does not exist is not found, and not worth a retry", async () => {
  for (const [tool, args, code] of [
    ["nta_get_tsutatsu", { name: "法基通", clause: "9-2-999" }, "ARTICLE_NOT_FOUND"],
    ["nta_get_jimu_unei", { docId: "hojin/999999" }, "DOC_NOT_FOUND"],
  ])
    expect(await call(tool, args)).toMatchObject({ code, retryable: false });
});

const GOLF = { topic: "shohi", category: "02", id: "19", format: "json" };

test("SPEC-NTA-COMMON-ERRORS-018 a 5xx, a timeout and a broken connection are tried again three times", async () => {
  const { site, call } = await newUser();
  site.intercept = () => new Response(null, { status: 500 });
  expect(await call("nta_get_qa", GOLF)).toMatchObject({ code: "SOURCE_API_ERROR", retryable: true });
  expect(site.requests).toHaveLength(4);
  site.intercept = () => new Promise(() => {});
  const impatient = await newUser(site, { HOUKI_NTA_TIMEOUT: "0.1" });
  expect(await impatient.call("nta_get_qa", GOLF)).toMatchObject({ code: "SOURCE_TIMEOUT", retryable: true });
  site.stop();
  expect(await call("nta_get_qa", GOLF)).toMatchObject({
    code: "SOURCE_UNAVAILABLE",
    retryable: true,
    detail: { cause: expect.any(String) },
  });
});

test("SPEC-NTA-COMMON-ERRORS-018 a lookup succeeds when a retry does", async () => {
  const { site, call } = await newUser();
  site.intercept = () => (site.requests.length <= 2 ? new Response(null, { status: 503 }) : undefined);
  expect((await call("nta_get_qa", GOLF)).source).toBe("live");
});

test.each([429, 403])("SPEC-NTA-COMMON-ERRORS-019 a request answered with %d is not repeated", async (status) => {
  const { site, call } = await newUser();
  site.intercept = (path) => (path === "/robots.txt" ? undefined : new Response(null, { status }));
  expect((await call("nta_get_qa", GOLF)).detail.status).toBe(status);
  expect(site.requests).toHaveLength(2);
});
