import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { answerFrom } from "../../src/demo/server.ts";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ANSWER } from "../support/sample-paths.ts";
import { onCleanUp, temporaryFolder, workspace } from "../support/workspace.ts";

const loaded = await loadedWorkspace(sampleSite(), "download kaisei");
const ONLINE = ["download tax-answer", "doctor", "get No.1120", "pdf kaisei shohi/0026003-067 --save"];

describe.each(ONLINE)("%s", (words) => {
  const elsewhere = sampleSite();
  test.each([
    ["forbids everything", () => new Response("User-agent: *\nDisallow: /")],
    ["redirects to another origin", () => Response.redirect(`${elsewhere.url}/robots.txt`)],
    ["redirects without end", () => Response.redirect("/robots.txt")],
  ])("asks for nothing else when robots.txt %s", async (_, intercept) => {
    const site = Object.assign(loaded.site, { intercept, requests: [] });
    expect((await copyOf(loaded).run(words)).stdout).toMatch(/robots\.txt (?:が取得を許可|を読めない)/);
    expect([new Set(site.requests), elsewhere.requests]).toEqual([new Set(["/robots.txt"]), []]);
  });
});

test("a redirect is not followed to a path that robots.txt forbids", async () => {
  const site = sampleSite();
  site.pages.set("/robots.txt", "User-agent: *\nDisallow: /private/");
  site.intercept = (path) => (path === ANSWER ? Response.redirect("/private/1120.htm") : undefined);
  expect((await workspace({ site }).json("get No.1120")).error).toContain("robots.txt");
  expect(site.requests).not.toContain("/private/1120.htm");
});

/** A proxy on loopback that refuses every request, and so forwards none. */
function refusingProxy(status) {
  const requests = [];
  const server = Bun.listen({
    hostname: "127.0.0.1",
    port: 0,
    socket: {
      data(socket, request) {
        requests.push(String(request));
        socket.end(`HTTP/1.1 ${status} Refused\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
      },
    },
  });
  onCleanUp(() => server.stop(true));
  const url = `http://taro:s3cret@127.0.0.1:${server.port}`;
  return { requests, env: { HTTP_PROXY: url, HTTPS_PROXY: url } };
}

describe("behind a proxy", () => {
  test("loopback is reached directly", async () => {
    const { requests, env } = refusingProxy(407);
    const site = sampleSite();
    const user = workspace({ site, env });
    for (const words of ["demo", "download tax-answer", "export a.snapshot"])
      expect((await user.run(words)).code).toBe(0);
    site.intercept = () => new Response(Bun.file(join(user.home, "a.snapshot")));
    expect((await user.run(`import ${site.url}/a.snapshot`)).code).toBe(0);
    expect(requests).toEqual([]);
  });

  // The name is reserved and belongs to nobody. Only the proxy above ever sees it.
  describe.each(["http", "https"])("over %s", (scheme) => {
    const origin = `${scheme}://site.invalid`;
    test.each(["download tax-answer", "doctor", "get No.1120", `import ${origin}/a.snapshot`])(
      "%s names the setting that a 407 calls for, tries once and prints no password",
      async (words) => {
        const { requests, env } = refusingProxy(407);
        const { code, stdout, stderr } = await workspace({ env: { ...env, HOUKI_NTA_BASE_URL: origin } }).run(words);
        expect([code, requests.length]).toEqual([1, 1]);
        expect(stdout).toContain(`（HTTP 407）。${scheme.toUpperCase()}_PROXY`);
        expect(stdout + stderr).not.toMatch(/s3cret|応答しない/);
      },
    );
  });

  test("a tunnel that the proxy forbids is blamed on the proxy", async () => {
    const env = { ...refusingProxy(403).env, HOUKI_NTA_BASE_URL: "https://site.invalid" };
    expect((await workspace({ env }).json("get No.1120")).error).toMatch(/プロキシが HTTP 403.*HTTPS_PROXY/);
  });
});

test.skipIf(!Bun.which("openssl"))("an untrusted certificate names the setting that makes it work", async () => {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(temporaryFolder(), name));
  await Bun.$`openssl req -x509 -newkey rsa:2048 -nodes -keyout ${key} -out ${cert} -subj /CN=test -addext subjectAltName=IP:127.0.0.1`.quiet();
  const { pages } = sampleSite();
  const tls = { key: Bun.file(key), cert: Bun.file(cert) };
  const server = Bun.serve({ hostname: "127.0.0.1", port: 0, tls, fetch: (request) => answerFrom(pages, request) });
  onCleanUp(() => server.stop(true));
  const user = workspace({ site: { url: server.url.origin } });
  expect(await user.json("get No.1120")).toMatchObject({
    code: "SOURCE_UNAVAILABLE",
    error: expect.stringMatching(/証明書.*NODE_EXTRA_CA_CERTS/),
    retryable: false,
  });
  expect((await user.run("get No.1120", { env: { NODE_EXTRA_CA_CERTS: cert } })).code).toBe(0);
});

describe("a live call over MCP while the site stalls", () => {
  async function stalled() {
    const site = sampleSite();
    const asked = Promise.withResolvers();
    site.intercept = (path, request) => (path === ANSWER ? new Promise(() => asked.resolve(request)) : undefined);
    return { site, asked: asked.promise, ...(await workspace({ site }).serve({ HOUKI_NTA_TIMEOUT: undefined })) };
  }
  const GET = { name: "nta_get", arguments: { citation: "No.1120" } };

  test("is answered before a client that waits 30 s gives up, and so is one queued behind it", async () => {
    const { client } = await stalled();
    const answers = await Promise.all([1, 2].map(() => client.callTool(GET, undefined, { timeout: 30_000 })));
    expect(answers.map(({ content }) => JSON.parse(content[0].text).code)).toEqual([
      "SOURCE_TIMEOUT",
      "SOURCE_TIMEOUT",
    ]);
  });

  test("stops its requests when cancelled, and lets the next call through", async () => {
    const { site, asked, client } = await stalled();
    const aborter = new AbortController();
    const cancelled = [1, 2].map(() => client.callTool(GET, undefined, { signal: aborter.signal }).catch(() => {}));
    const request = await asked;
    const hungUp = new Promise((resolve) => request.signal.addEventListener("abort", resolve));
    aborter.abort();
    await Promise.all([hungUp, ...cancelled]);
    const next = { name: "nta_get", arguments: { citation: "質疑応答事例 shohi/02/19" } };
    expect((await client.callTool(next, undefined, { timeout: 10_000 })).isError).toBeUndefined();
    expect(site.requests.filter((path) => path === ANSWER)).toHaveLength(1);
  });
});
