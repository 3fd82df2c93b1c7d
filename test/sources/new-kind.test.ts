import { expect, test } from "bun:test";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { sampleSite } from "../support/sample.ts";
import { ANSWER } from "../support/sample-paths.ts";
import { onCleanUp, ROOT, temporaryFolder, workspace } from "../support/workspace.ts";

// The product, built from a copy of the source that has one more file.
const copy = temporaryFolder();
for (const name of ["src", "bin", "scripts", "data", "package.json", "tsconfig.json"])
  cpSync(join(ROOT, name), join(copy, name), { recursive: true });
symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
cpSync(join(import.meta.dir, "gazette.kind.ts"), join(copy, "src", "sources", "example", "gazette.kind.ts"));
await Bun.$`${process.execPath} ${join(copy, "scripts", "build.ts")}`.quiet();
const executable = join(copy, "dist", "houki-nta");

const VOLUMES = {
  2025: [
    { id: "2025-1", title: "社宅の届出", text: "法基通9-2-9の社宅は、毎年届け出るものとする。" },
    { id: "2025-2", title: "保養所の届出", text: "保養所も、見本公報 2025-1 と同じとする。" },
  ],
  2026: [{ id: "2026-1", title: "届出の様式", text: "様式は自由とする。" }],
};

function gazetteSite() {
  const site = { requests: [], beforeAnswer: undefined };
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { pathname, searchParams } = new URL(request.url);
      site.requests.push(pathname);
      await site.beforeAnswer?.();
      if (pathname === "/volumes") return Response.json(Object.keys(VOLUMES));
      return pathname === "/volume"
        ? Response.json(VOLUMES[searchParams.get("year")])
        : new Response(null, { status: 404 });
    },
  });
  onCleanUp(() => server.stop(true));
  return Object.assign(site, { url: server.url.origin, stop: () => server.stop(true) });
}

const userOf = (site, gazette) => workspace({ site, executable, env: { HOUKI_NTA_EXAMPLE_URL: gazette?.url } });
const citationsOf = ({ results }) => results.map(({ citation }) => citation);

test("a kind that is one file is downloaded, searched, opened, cited, verified, exported and shown in status", async () => {
  const [site, gazette] = [sampleSite(), gazetteSite()];
  site.edit(ANSWER, "明細書", "見本公報2026-1の様式");
  const user = userOf(site, gazette);
  expect(await user.json("download")).toMatchObject({ ok: true, kinds: { gazette: { added: 3 } } });
  expect((await user.json("download gazette")).kinds).toMatchObject({ gazette: { added: 0, unchanged: 3 } });

  expect(citationsOf(await user.json("search 保養所"))).toEqual(["見本公報 2025-2"]);
  expect(citationsOf(await user.json("search gazette 社宅"))).toEqual(["見本公報 2025-1"]);
  const sourceUrl = `${gazette.url}/notices/2025-1`;
  for (const words of ["get 見本公報 2025-1", "get gazette 2025-1", `get ${sourceUrl}`])
    expect(await user.json(words)).toMatchObject({
      sourceUrl,
      title: "社宅の届出",
      cites: [{ citation: "法基通9-2-9" }],
    });
  expect((await user.json("get 見本公報 2025-1")).reference).toStartWith("見本庁 ");
  expect((await user.run("get 見本公報 2025-1 --text")).stdout).toContain("毎年届け出る");

  expect(citationsOf(await user.json("cited-by 法基通9-2-9"))).toContain("見本公報 2025-1");
  expect(citationsOf(await user.json("cited-by 見本公報 2025-1"))).toEqual(["見本公報 2025-2"]);
  expect(citationsOf(await user.json("cited-by 見本公報 2026-1"))).toEqual(["No.1120"]);

  const draft =
    "見本公報 2026-1は「様式は自由とする」と定める。\n見本公報 2025-1は「保養所も毎月届け出るものとする」と定める。\n見本公報 2026-9も参照。";
  const { citations } = await user.json("verify", { stdin: draft });
  expect(citations.map(({ status }) => status)).toEqual(["found", "quote_mismatch", "not_found"]);

  const status = await user.json("status");
  expect(status.kinds.gazette).toMatchObject({ count: 3, coverage: { complete: true } });
  expect(status.sites).toContainEqual({ name: "example", origin: gazette.url, credit: "出典：見本庁（加工して作成）" });
  expect((await user.run("status --text")).stdout).toContain("見本公報");
  expect((await user.json("doctor")).checks).toContainEqual(expect.objectContaining({ name: "見本公報", ok: true }));

  await user.run("export nta.snapshot");
  const words = ["import", join(user.home, "nta.snapshot")];
  const colleague = userOf();
  await colleague.run(words);
  expect(await colleague.json("get 見本公報 2025-1")).toMatchObject({ sourceUrl });
  expect(await workspace().json(words)).toMatchObject({ code: "INVALID_SNAPSHOT" });
});

test("with a base URL, another site is contacted only if it has a setting too", async () => {
  const user = userOf(sampleSite());
  const { code, json } = await user.run("download");
  expect([code, json.kinds.gazette]).toEqual([0, undefined]);
  expect(json.skipped).toContainEqual(
    expect.objectContaining({ kinds: ["gazette"], setting: "HOUKI_NTA_EXAMPLE_URL" }),
  );
  expect((await user.run("download --text")).stdout).toContain("HOUKI_NTA_EXAMPLE_URL");
  expect((await user.json("search 社宅")).coverage).toMatchObject({
    complete: true,
    other_kinds: expect.arrayContaining(["gazette"]),
  });
  expect((await user.json("doctor")).ok).toBe(true);
  const named = await user.run("download gazette");
  expect([named.code, named.json.hint]).toEqual([2, expect.stringContaining("HOUKI_NTA_EXAMPLE_URL")]);
});

test("sites are crawled at the same time", async () => {
  const [site, gazette] = [sampleSite(), gazetteSite()];
  // Each answers only once the other has been asked.
  const [first, second] = [Promise.withResolvers(), Promise.withResolvers()];
  site.intercept = () => first.resolve() ?? second.promise;
  gazette.beforeAnswer = () => second.resolve() ?? first.promise;
  expect(await userOf(site, gazette).json("download qa gazette")).toMatchObject({ ok: true, failed: 0 });
});

test("a site that is down does not hold back another, and each has its own host check", async () => {
  const [site, gazette] = [sampleSite(), gazetteSite()];
  const user = userOf(site, gazette);
  await user.run("download gazette");
  const elsewhere = { env: { HOUKI_NTA_EXAMPLE_URL: gazette.url.replace("127.0.0.1", "localhost") } };
  expect((await user.json("download gazette", elsewhere)).code).toBe("HOST_MISMATCH");
  gazette.stop();
  expect(await user.json("download qa gazette")).toMatchObject({
    finished: false,
    kinds: { qa: { added: 9, failed: 0 }, gazette: { failed: 1, withdrawn: 0 } },
  });
});
