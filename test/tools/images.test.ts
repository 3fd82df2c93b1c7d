import { Database } from "bun:sqlite";
import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { page } from "../../src/demo/markup.ts";
import { FORMULA_PATH } from "../../src/demo/pages.ts";
import { obtainImage } from "../../src/library/images.ts";
import { Library } from "../../src/library/library.ts";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { onCleanUp, workspace } from "../support/workspace.ts";

const DOWNLOAD = "download tsutatsu --book 相基通";
const GIF = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");

const loaded = (words = DOWNLOAD) => loadedWorkspace(sampleSite(), words);
const imageRequests = ({ requests }) => requests.filter((path) => /\.(png|gif)$/.test(path));

function imageFor({ db, site }, url = site.url + FORMULA_PATH) {
  const library = new Library({ location: { path: db }, baseUrl: site.url });
  onCleanUp(() => library.close());
  return obtainImage(library, url);
}

function makeOld({ db }) {
  using file = new Database(db);
  file.run("UPDATE pages SET checkedAt = '2020-01-01T00:00:00.000Z' WHERE path LIKE '%.png'");
}

describe("an image", () => {
  test("is fetched when first needed, and kept", async () => {
    const user = await loaded();
    const first = await imageFor(user);
    expect(first.contentType).toBe("image/png");
    expect(user.site.pages.get(FORMULA_PATH).equals(first.body)).toBe(true);
    expect(Buffer.from((await imageFor(user)).body).equals(first.body)).toBe(true);
    expect(imageRequests(user.site)).toEqual([FORMULA_PATH]);
  });

  test("travels in a snapshot", async () => {
    const user = await loaded();
    await imageFor(user);
    const file = join(user.home, "a.snapshot");
    expect((await user.run(["export", file])).code).toBe(0);
    const other = { ...workspace({ site: user.site }), site: user.site };
    expect((await other.run(["import", file])).code).toBe(0);
    expect(user.site.pages.get(FORMULA_PATH).equals((await imageFor(other)).body)).toBe(true);
    expect(imageRequests(user.site)).toHaveLength(1);
  });

  test("is checked after a day, and our copy stands in when the site cannot confirm it", async () => {
    const user = await loaded();
    await imageFor(user);
    user.site.pages.set(FORMULA_PATH, GIF);
    makeOld(user);
    expect(await imageFor(user)).not.toHaveProperty("isUnconfirmed");
    expect((await imageFor(user)).contentType).toBe("image/gif");
    expect(imageRequests(user.site)).toHaveLength(2);
    for (const change of [
      () => user.site.pages.set(FORMULA_PATH, "<svg/>"),
      () => user.site.pages.delete(FORMULA_PATH),
      () => user.site.stop(),
    ]) {
      await change();
      makeOld(user);
      expect(await imageFor(user)).toMatchObject({ contentType: "image/gif", isUnconfirmed: true });
    }
  });

  test.each([
    ["a page", page("お知らせ", "<p>見本の本文です。</p>"), "SOURCE_API_ERROR"],
    ["an SVG", '<svg xmlns="http://www.w3.org/2000/svg"/>', "SOURCE_API_ERROR"],
    ["nothing", "", "SOURCE_API_ERROR"],
    ["too large", Buffer.concat([GIF, Buffer.alloc(8 * 1024 * 1024)]), "SOURCE_API_ERROR"],
    ["gone", undefined, "DOC_NOT_FOUND"],
  ])("that is %s is refused and not kept", async (_, body, code) => {
    const user = await loaded();
    user.site.pages.set(FORMULA_PATH, body);
    await expect(imageFor(user)).rejects.toMatchObject({ code });
    user.site.pages.set(FORMULA_PATH, GIF);
    expect((await imageFor(user)).contentType).toBe("image/gif");
  });

  test("comes only from a picture's address on our sites, where robots.txt allows", async () => {
    const user = await loaded();
    for (const url of ["https://example.invalid/a.png", `${user.site.url}/law/tsutatsu/menu.htm`, "/a.png", ""])
      await expect(imageFor(user, url)).rejects.toMatchObject({ code: "OUT_OF_SCOPE" });
    expect(user.site.requests).toEqual([]);
    user.site.pages.set("/robots.txt", "User-agent: *\nDisallow: /law/");
    await expect(imageFor(user)).rejects.toThrow("robots.txt");
  });

  test("is given while another process is writing to the DB", async () => {
    const user = await loaded();
    using writer = new Database(user.db);
    writer.run("BEGIN IMMEDIATE");
    expect((await imageFor(user)).contentType).toBe("image/png");
  });
});

describe("download", () => {
  const none = { added: 0, replaced: 0, unchanged: 0, missing: 0, failed: 0 };

  test("takes images only with --images, and from then on checks them", async () => {
    const user = await loaded();
    expect((await user.json(DOWNLOAD)).images).toBeUndefined();
    expect(imageRequests(user.site)).toEqual([]);
    expect((await user.json(`${DOWNLOAD} --images`)).images).toEqual({ ...none, added: 1 });
    expect((await user.json(DOWNLOAD)).images).toEqual({ ...none, unchanged: 1 });
    user.site.pages.set(FORMULA_PATH, GIF);
    expect((await user.json(DOWNLOAD)).images).toEqual({ ...none, replaced: 1 });
    user.site.requests.length = 0;
    expect((await imageFor(user)).contentType).toBe("image/gif");
    expect(user.site.requests).toEqual([]);
  });

  test("counts a dead image as missing, and what is no image as failed", async () => {
    const user = await loaded();
    const other = copyOf(user);
    user.site.pages.delete(FORMULA_PATH);
    expect(await user.json(`${DOWNLOAD} --images`)).toMatchObject({
      ok: true,
      images: { ...none, missing: 1 },
      missing_urls: [user.site.url + FORMULA_PATH],
    });
    user.site.pages.set(FORMULA_PATH, "plain text");
    expect(await other.json(`${DOWNLOAD} --images`)).toMatchObject({ ok: false, images: { ...none, failed: 1 } });
  });

  test("resumes among the images", async () => {
    const site = sampleSite();
    const paths = Array.from({ length: 9 }, (_, n) => `/figures/${n}.gif`);
    for (const path of paths) site.pages.set(path, GIF);
    const [clausePage] = [...site.pages].find(([, html]) => html.includes("images/01.png"));
    site.edit(clausePage, /<img [^>]*>/, paths.map((path) => `<img src="${path}" alt="算式の図">`).join(""));
    const user = workspace({ site });
    site.intercept = (path) => (paths.indexOf(path) >= 3 ? new Response(null, { status: 403 }) : undefined);
    expect(await user.json(`${DOWNLOAD} --images`)).toMatchObject({ finished: false, images: { added: 3 } });
    site.intercept = undefined;
    site.requests.length = 0;
    expect(await user.json(`${DOWNLOAD} --images`)).toMatchObject({ ok: true, images: { added: 6, unchanged: 3 } });
    expect(imageRequests(site)).toEqual(paths.slice(3));
  });
});
