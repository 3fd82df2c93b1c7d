import { describe, expect, test } from "bun:test";
import { index, page } from "../../src/demo/markup.ts";
import { expectSound, holdings } from "../store/inspect.ts";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ANSWER, ANSWER_INDEX, RULING_PART, SECTION_2 } from "../support/sample-paths.ts";
import { onCleanUp, workspace } from "../support/workspace.ts";

const WORDS = "download tax-answer bunshokaitou tsutatsu --book 法基通";
const site = sampleSite();
site.edit(RULING_PART, "けがの", "長い事実関係の説明です。".repeat(30));
const loaded = await loadedWorkspace(site, WORDS);
const before = holdings(loaded.db);
const elsewhere = sampleSite();
const status = (code) => () => new Response(null, { status: code });
const half = (path) => site.pages.get(path).slice(0, site.pages.get(path).length * 0.6);
site.pages.set("/index.htm", page("No.9999 トップ", `<p>${"お知らせが並びます。".repeat(99)}</p>`));

async function expectFailureOnlyOf(path, env) {
  const user = copyOf(loaded);
  const { code, json } = await user.run(WORDS, { env });
  expect([code, json.failures.map(({ url }) => url)]).toEqual([
    1,
    expect.arrayContaining([expect.stringContaining(path.replace(/besshi.htm$/, ""))]),
  ]);
  expect(json).toMatchObject({ amended: 0, withdrawn: 0, missing: 0 });
  expect(holdings(user.db)).toEqual(before);
  expectSound(user.db);
  site.intercept = undefined;
  expect(await user.json(WORDS)).toMatchObject({ ok: true, added: 0, amended: 0, withdrawn: 0, restored: 0 });
  return json.failures.map(({ error }) => error).join();
}

describe.each([
  ["an index", ANSWER_INDEX],
  ["an article", ANSWER],
  ["a page of clauses", SECTION_2],
  ["a 別紙", RULING_PART],
])("nothing is lost, and the run exits 1, when the site answers for %s with", (_, path) => {
  test.each([
    ["a page that stops halfway", () => new Response(half(path)), /切れて/],
    ["an empty page", () => new Response(""), /bodyArea/],
    [
      "an endless page",
      () => new Response(new ReadableStream({ pull: (body) => body.enqueue(new Uint8Array(1 << 18)) })),
      /上限/,
    ],
    ["a redirect to itself", () => Response.redirect(path), /繰り返/],
    ["a redirect to another origin", () => Response.redirect(elsewhere.url + path), /別のサイト/],
    ["a redirect to the top page", () => Response.redirect("/index.htm"), /別のページ/],
    ["a maintenance page", () => new Response(page("お知らせ", "<p>ただいまメンテナンス中です。</p>")), /メンテナンス/],
    [
      "a notice in words that we do not know",
      () => new Response(page("お知らせ", `<p>${"後ほどお越しください。".repeat(path === SECTION_2 ? 9 : 1)}</p>`)),
      /リンクがありません|見出しがありません|無くなって/,
    ],
  ])("%s", async (_, answer, reason) => {
    site.intercept = (asked) => (asked === path ? answer() : undefined);
    expect(await expectFailureOnlyOf(path, { HOUKI_NTA_TIMEOUT: "30" })).toMatch(reason);
    expect(elsewhere.requests).toEqual([]);
  });
});

test.each([429, 500, 503])("nothing is lost to a lasting %d", async (code) => {
  site.intercept = (path) => (path === ANSWER ? status(code)() : undefined);
  expect(await expectFailureOnlyOf(ANSWER)).toContain(String(code));
});

test.each([429, 503])("a passing %d is waited out", async (code) => {
  const seen = new Set();
  site.intercept = (path) => (path === ANSWER && !seen.has(path) && seen.add(path) ? status(code)() : undefined);
  expect(await workspace({ site }).json(WORDS)).toMatchObject({ ok: true, added: before.length });
});

/** A server that writes these bytes for any page, and then hangs up or hangs. It has no robots.txt. */
function rawSite(bytes, hangsUp) {
  const server = Bun.listen({
    hostname: "127.0.0.1",
    port: 0,
    socket: {
      data(socket, request) {
        if (String(request).includes("/robots.txt"))
          socket.end("HTTP/1.1 404 Not Found\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
        else if (hangsUp) socket.end(bytes);
        else socket.write(bytes);
      },
    },
  });
  onCleanUp(() => server.stop(true));
  return `http://127.0.0.1:${server.port}`;
}

const SHORT_BODY = `HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n${index("一覧", [[ANSWER, "甲"]])}`;
test.each([
  ["says nothing", "", false, /秒待っても/],
  ["stalls in a body", SHORT_BODY, false, /秒待っても/],
  ["hangs up at once", "", true, /通信できません/],
  ["hangs up in a body", SHORT_BODY, true, /通信できません/],
])("nothing is lost when the site %s", async (_, bytes, hangsUp, reason) => {
  const user = copyOf(loaded);
  const env = { HOUKI_NTA_BASE_URL: rawSite(bytes, hangsUp), HOUKI_NTA_TIMEOUT: hangsUp ? "1" : "0.05" };
  const { code, json } = await user.run("download tax-answer", { env });
  expect([code, json.finished, json.failures[0].error]).toEqual([1, false, expect.stringMatching(reason)]);
  expect(holdings(user.db)).toEqual(before);
  expectSound(user.db);
});

test("an index that suddenly lists almost nothing withdraws nothing, unless the user accepts it", async () => {
  const shrunk = (path) => (path === ANSWER_INDEX ? new Response(index("一覧", [[ANSWER, "甲"]])) : undefined);
  site.intercept = shrunk;
  expect(await expectFailureOnlyOf(ANSWER_INDEX)).toContain("6 件から 1 件");
  site.intercept = shrunk;
  expect(await copyOf(loaded).json(`${WORDS} --accept-shrink`)).toMatchObject({ ok: true, withdrawn: 5 });
});

test("terminal escapes in a page never reach the terminal", async () => {
  const site = sampleSite();
  site.edit(ANSWER, /医療費/g, "医療費\x1b]0;題\x07&#27;[2J\u009b");
  const user = await loadedWorkspace(site, "download tax-answer");
  for (const words of ["get tax-answer 1120 --text", "search tax-answer 明細書 --text", "list tax-answer"]) {
    const { stdout } = await user.run(words);
    expect(stdout).toContain("[2J");
    expect(["\x1b", "\x07", "\u009b", "\\u001b"].filter((control) => stdout.includes(control))).toEqual([]);
  }
});
