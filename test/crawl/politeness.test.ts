import { afterEach, describe, expect, mock, spyOn, test } from "bun:test";
import { SiteClient } from "../../src/crawl/http/client.ts";
import { Pace } from "../../src/crawl/http/pace.ts";
import { NTA } from "../../src/sources/nta/site.ts";
import { sampleSite } from "../support/sample.ts";
import { ANSWER } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";

afterEach(() => mock.restore());

/** A clock that moves only by sleeping. Returns the sleeps, in ms. */
function fakeClock() {
  const sleeps = [];
  spyOn(performance, "now").mockImplementation(() => sleeps.reduce((sum, ms) => sum + ms, 0));
  spyOn(Bun, "sleep").mockImplementation(async (ms) => void sleeps.push(ms));
  return sleeps;
}

test.each([
  ["mirror.example", 2, 0, [500, 500]],
  ["mirror.example", 5, 0.1, [200, 200]],
  ["mirror.example", 5, 3, [3000, 3000]],
  ["127.0.0.1.example", 2, 0, [500, 500]],
  ["127.0.0.1", 2, 3, []],
  ["localhost", 2, 0, []],
])("three turns for %s at %d a second, with a crawl delay of %d s, wait %j", async (host, rate, delay, waits) => {
  const sleeps = fakeClock();
  const pace = new Pace(host, rate);
  pace.slowDownTo(delay);
  for (let turn = 0; turn < 3; turn++) await pace.turn();
  expect(sleeps).toEqual(waits);
});

describe("the client", () => {
  async function client(intercept) {
    const server = sampleSite();
    const site = new SiteClient({ site: NTA, origin: server.url, rate: 2, waitsWhenLimited: true });
    await site.readRobots();
    return { server: Object.assign(server, { intercept, requests: [] }), site, sleeps: fakeClock() };
  }

  test("takes a turn for every request, redirects included", async () => {
    const { site } = await client((path) => (path === "/old" ? Response.redirect(ANSWER) : undefined));
    const turn = spyOn(site.pace, "turn");
    expect(await site.get("/old")).toMatchObject({ status: "ok", location: ANSWER });
    expect(turn).toHaveBeenCalledTimes(2);
  });

  test("backs off for 1, 2 and 4 s, and then gives up", async () => {
    const { site, server, sleeps } = await client(() => new Response(null, { status: 500 }));
    await expect(site.get(ANSWER)).rejects.toThrow("HTTP 500");
    expect([sleeps, server.requests.length]).toEqual([[1000, 2000, 4000], 4]);
  });

  test.each([429, 503])("obeys the Retry-After of a %d, before the next page too", async (status) => {
    const { site, sleeps } = await client((path) =>
      path === "/busy" ? new Response(null, { status, headers: { "Retry-After": "9" } }) : undefined,
    );
    await expect(site.get("/busy")).rejects.toThrow(String(status));
    await site.get(ANSWER);
    expect(sleeps).toEqual([9000, 9000, 9000, 9000]);
  });

  test("sends an Accept header, and refuses an answer past the request's limit", async () => {
    const { site } = await client((_, request) => Response.json(request.headers.get("Accept")));
    const answer = await site.get("/api", { accept: "application/json" });
    expect([answer.type, Buffer.from(answer.body).toString()]).toEqual([
      expect.stringContaining("json"),
      '"application/json"',
    ]);
    await expect(site.get("/api", { mostBytes: 2 })).rejects.toThrow("上限");
  });

  test("takes its crawl delay from robots.txt", async () => {
    const { url } = sampleSite(new Map([["/robots.txt", "User-agent: houki-nta\nCrawl-delay: 7"]]));
    const site = new SiteClient({ site: NTA, origin: url, rate: 2 });
    const slowDownTo = spyOn(site.pace, "slowDownTo");
    await site.readRobots();
    expect(slowDownTo).toHaveBeenCalledWith(7);
  });
});

describe("a download", () => {
  test("starts with robots.txt, says who it is, and asks for each page once, one at a time", async () => {
    const site = sampleSite();
    const agents = new Set();
    let [active, most] = [0, 0];
    site.intercept = async (_, request) => {
      agents.add(request.headers.get("User-Agent"));
      most = Math.max(most, ++active);
      await Bun.sleep(1);
      active--;
    };
    expect((await workspace({ site }).run("download")).code).toBe(0);
    expect([site.requests[0], most, new Set(site.requests).size]).toEqual(["/robots.txt", 1, site.requests.length]);
    expect([...agents]).toEqual([expect.stringMatching(/^houki-nta\/\d/)]);
  });

  test("leaves alone what robots.txt forbids, and says so", async () => {
    const site = sampleSite();
    site.pages.set("/robots.txt", `User-agent: *\nDisallow: ${ANSWER}`);
    const { code, json } = await workspace({ site }).run("download tax-answer");
    expect([code, json.added, json.failures]).toEqual([
      1,
      5,
      [{ url: site.url + ANSWER, error: expect.stringContaining("robots.txt") }],
    ]);
    expect(site.requests).not.toContain(ANSWER);
  });

  test("asks for nothing else while robots.txt cannot be had", async () => {
    const site = Object.assign(sampleSite(), { intercept: () => new Response(null, { status: 503 }) });
    expect((await workspace({ site }).run("download")).code).toBe(1);
    expect(new Set(site.requests)).toEqual(new Set(["/robots.txt"]));
  });

  test.each([
    [429, "3600", /kaisei_a/],
    [503, "3600", /kaisei_a/],
    [503, "Fri, 01 Jan 2100 00:00:00 GMT", /index\.htm/],
  ])("stops at once when a %d asks for a long wait, %s", async (status, wait, pattern) => {
    const site = sampleSite();
    site.intercept = (path) =>
      pattern.test(path) ? new Response(null, { status, headers: { "Retry-After": wait } }) : undefined;
    const { code, json } = await workspace({ site }).run("download kaisei");
    expect([code, json.finished]).toEqual([1, false]);
    expect(site.requests.slice(site.requests.findIndex((path) => pattern.test(path)))).toHaveLength(1);
  });

  test.each([
    ["forbids us", () => new Response(null, { status: 403 })],
    ["is under maintenance", () => new Response("<html><body>メンテナンス中です。</body></html>")],
  ])("stops after five pages when the site %s", async (_, answer) => {
    const site = Object.assign(sampleSite(), {
      intercept: (path) => (path.endsWith("/index.htm") ? answer() : undefined),
    });
    expect(await workspace({ site }).json("download kaisei")).toMatchObject({ failed: 5, finished: false });
  });
});
