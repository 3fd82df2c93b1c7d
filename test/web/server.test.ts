import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { FORMULA_PATH } from "../../src/demo/pages.ts";
import { LIMITS } from "../../src/support/limits.ts";
import { sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";
import { pageOf, readerOf, userOfEverything } from "./reader.ts";

const MARKUP = `"'><script>alert(1)</script><svg onload=alert(1)></textarea>`;
const SVG_PATH = FORMULA_PATH.replace("01.png", "drawn.png");

const user = await userOfEverything((site) => {
  const escaped = Bun.escapeHTML(MARKUP);
  const path = "/taxes/shiraberu/taxanswer/gensen/2603.htm";
  site.edit(path, /従業員レクリエーション旅行/g, `旅行${escaped}`);
  site.edit(
    path,
    "会社が負担する",
    `${escaped}<a href="javascript:alert(1)//a.pdf">資料</a><img src="/a.svg" alt="${escaped}"><img src="javascript:alert(1)" alt="図">会社が負担する`,
  );
  site.pages.set(SVG_PATH, '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>');
});
const reader = await readerOf(user);

test("SPEC-NTA-WEB-001 it prints a loopback address, and Ctrl-C ends it quietly", async () => {
  const { printed, child, stdout, open } = await readerOf(user);
  expect(printed).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
  expect((await open("/")).status).toBe(200);
  child.kill("SIGINT");
  expect([await child.exited, (await stdout.read()).done]).toEqual([0, true]);
  expect((await child.stderr.text()).trim().split("\n")).toHaveLength(1);
});

test("SPEC-NTA-WEB-001 a port that is taken or impossible is an error that says so", async () => {
  const { port } = new URL(reader.url);
  const { code, json } = await user.run(`web --port ${port}`);
  expect([code, json.code]).toEqual([1, "PORT_UNAVAILABLE"]);
  expect(json.error + json.hint).toMatch(new RegExp(`${port}.*ほかのプログラム.*--port 0`));
  expect((await user.run("web --port 70000")).code).toBe(2);
});

test("SPEC-NTA-WEB-002 another site cannot make it read, fetch or write", async () => {
  const site = sampleSite();
  const empty = workspace({ site });
  const { open, url } = await readerOf(empty);
  const foreign = [
    { Host: "rebound.example" },
    { Host: "127.0.0.1.rebound.example" },
    { Origin: "https://other.example" },
    { Origin: "null" },
    { Origin: "http://127.0.0.1:1" },
    { "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image" },
    { "Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe" },
    { Referer: "https://other.example/page" },
  ];
  for (const headers of foreign) {
    for (const path of ["/doc/No.2603", `/image?url=${site.url}${FORMULA_PATH}`])
      expect((await open(path, { headers })).status).toBe(403);
    expect(
      (await open("/verify", { method: "POST", headers, body: new URLSearchParams({ text: "No.2603" }) })).status,
    ).toBe(403);
  }
  const visited = await open("/doc/所基通36-30", {
    headers: { "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document" },
  });
  expect(visited.links("main")[0][1]).toBe(`${url}doc/所基通36-30`);
  expect([site.requests, existsSync(empty.db)]).toEqual([[], false]);

  const own = { Host: `localhost:${new URL(url).port}`, "Sec-Fetch-Site": "same-origin" };
  expect((await open("/doc/所基通36-30", { headers: own })).status).toBe(200);
  expect(site.requests).not.toBeEmpty();
});

test("SPEC-NTA-WEB-003 markup in a page, an address or a draft stays text", async () => {
  const typed = encodeURIComponent(MARKUP);
  const served = [
    await reader.open("/doc/No.2603"),
    await reader.open("/doc/所基通36-30"),
    await reader.open("/?q=旅行"),
    await reader.open("/browse/タックスアンサー 源泉所得税"),
    await reader.open(`/?q=${typed}&kind=${typed}&since=${typed}&book=${typed}`),
    await reader.open(`/changes?since=${typed}`),
    ...(await Promise.all(["doc", "browse", "history", "cited-by"].map((route) => reader.open(`/${route}/${typed}`)))),
    await reader.check(`${MARKUP} No.2603は「${MARKUP}を認める」と定める。`),
  ];
  const file = pageOf((await user.run("get No.2603 --format html")).stdout);
  for (const page of [...served, file]) {
    expect(page.html).toContain("&lt;script&gt;");
    expect(page.all("script, svg, iframe, [onload]")).toEqual([]);
    const addresses = page.all("a, img").map(({ href, src }) => href ?? src);
    expect(addresses.filter((address) => !/^(?:[/#]|http:)/.test(address))).toEqual([]);
  }
  for (const { headers } of served)
    expect(headers.get("Content-Security-Policy")).toMatch(/^default-src 'none'; (?!.*(?:script|unsafe))/);
});

test("SPEC-NTA-WEB-004 a form that is too large or broken is refused, and the reader goes on", async () => {
  const large = await reader.check("a".repeat(LIMITS.readerBodyBytes));
  expect([large.status, large.texts("h1")]).toEqual([413, ["下書きが大きすぎます"]]);
  expect((await reader.open("/verify", { method: "POST", body: "{}" })).status).toBe(400);
  expect((await reader.open("/doc/No.2603", { method: "DELETE" })).status).toBe(405);
  expect((await reader.open("/doc/100%")).status).toBe(400);
  expect((await reader.open("/?q=旅行&offset=x")).status).toBe(400);
  expect((await reader.open("/constructor")).status).toBe(404);
  expect((await reader.open("/")).status).toBe(200);
});

test("SPEC-NTA-WEB-005 a formula is fetched once, and nothing but a picture of the site is served", async () => {
  const page = await reader.open("/doc/相基通3-1");
  const [{ src, alt }] = page.all(".text img");
  expect(alt).toContain("保険金の額");
  expect(page.texts(".note")).toEqual([]);
  for (const _ of [1, 2]) {
    const response = await fetch(new URL(src, reader.url));
    expect(response.headers.get("Content-Type")).toBe("image/png");
    expect(Buffer.from(await response.bytes())).toEqual(
      readFileSync(new URL("../../src/demo/formula.png", import.meta.url)),
    );
  }
  expect(user.site.requests.filter((path) => path === FORMULA_PATH)).toHaveLength(1);
  for (const url of [
    user.site.url + SVG_PATH,
    `${user.site.url}/a.svg`,
    `${user.site.url}/law/tsutatsu/menu.htm`,
    "",
  ]) {
    const { status, html } = await reader.open(`/image?url=${url}`);
    expect([status >= 400, html.includes("<svg")]).toEqual([true, false]);
  }
});
