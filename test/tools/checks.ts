import { expect } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { sampleSite } from "../support/sample.ts";
import { EXECUTABLE, temporaryFolder } from "../support/workspace.ts";
import { bareUser, newUser } from "./fixtures.ts";

export const ISO_TIME = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
export const WITHDRAWN = { index_status: "removed_from_index", orphaned_at: ISO_TIME };
export const LISTED = { index_status: null, orphaned_at: null };

export const citations = (results = []) => results.map(({ citation }) => citation);
export const actions = ({ next_actions = [] }) => next_actions.map(({ action }) => action);
export const fullWidth = (text) => text.replace(/[!-~]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0));
export const commandIn = (text) => /`([^`]+)`/.exec(text)[1];

/** The call that opens a document as `list` or a search names it. */
export function getterCall({ citation, docType, docId, abbr, clauseNumber }) {
  if (["faq", "pdf", "kobetsu", "joho"].includes(docType)) return ["nta_get", { citation }];
  if (abbr) return ["nta_get_tsutatsu", { name: abbr, clause: clauseNumber }];
  if (docType === "tax-answer") return ["nta_get_tax_answer", { no: docId }];
  const [topic, category, id] = docId.split("/");
  if (docType === "qa-jirei") return ["nta_get_qa", { topic, category, id }];
  return [docType === "kaisei" ? "nta_get_kaisei_tsutatsu" : `nta_get_${docType.replace("-", "_")}`, { docId }];
}

/** Runs a suggested command in a shell that has none of the user's settings for the DB. */
export async function runInSh({ home, env }, command) {
  const bin = temporaryFolder();
  symlinkSync(EXECUTABLE, join(bin, "houki-nta"));
  const shell = Bun.spawn(["sh", "-c", command], {
    cwd: bin,
    env: { PATH: `${bin}:${env.PATH}`, HOME: home, HOUKI_NTA_BASE_URL: env.HOUKI_NTA_BASE_URL },
    stdout: "pipe",
    stderr: "ignore",
  });
  const [output, code] = await Promise.all([shell.stdout.text(), shell.exited]);
  expect(code, `${command}\n${output}`).toBe(0);
}

/** Asked of a user without a DB or a site, so the refusal must come before either is needed. */
export async function expectRefused(tool, args, path, message = expect.any(String)) {
  const response = await (await bareUser()).call(tool, args);
  expect(response, JSON.stringify(args)).toMatchObject({
    code: "INVALID_ARGUMENT",
    tool,
    detail: { issues: [{ path, message }] },
  });
  return response;
}

export async function expectBlankRefused(tool, path, others = {}) {
  await expectRefused(tool, { ...others, [path]: "" }, path, "空文字は指定できません");
  for (const blank of [" ", "　", " \t\n"]) {
    const { error } = await expectRefused(tool, { ...others, [path]: blank }, path, "空白だけは指定できません");
    expect(error).toBe(`${path} が空です`);
  }
}

export async function expectLimitChecked(tool) {
  const { tools } = await (await bareUser()).client.listTools();
  const { limit } = tools.find(({ name }) => name === tool).inputSchema.properties;
  expect(limit).toMatchObject({ type: "integer", minimum: 1, maximum: 50, default: 10 });
  for (const [value, message] of [
    [0, "1 以上で指定してください"],
    [-1, "1 以上で指定してください"],
    [51, "50 以下で指定してください"],
    [2.5, "整数で指定してください"],
    ["10", "整数で指定してください"],
  ])
    await expectRefused(tool, { keyword: "見本", limit: value }, "limit", message);
}

/** Each way in which the page at `path` can fail has its code. */
export async function expectSiteFailures(tool, args, path) {
  const site = sampleSite();
  const { call } = await newUser(site);
  const url = site.url + path;
  for (const [status, code, retryable] of [
    [429, "SOURCE_RATE_LIMITED", true],
    [503, "SOURCE_API_ERROR", true],
    [403, "SOURCE_API_ERROR", false],
  ]) {
    site.intercept = (asked) => (asked === path ? new Response(null, { status }) : undefined);
    const response = await call(tool, args);
    expect(response).toMatchObject({ code, retryable, tool, url, detail: { status, url } });
    expect(actions(response)).toEqual(retryable ? ["retry_later"] : []);
  }
}
