import { Database } from "bun:sqlite";
import { describe, expect, test } from "bun:test";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { page } from "../../src/demo/markup.ts";
import { FORMULA_PATH } from "../../src/demo/pages.ts";
import { obtainImage } from "../../src/library/files/images.ts";
import { Library } from "../../src/library/library.ts";
import { readOnlyUser } from "../store/restricted.ts";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { onCleanUp, temporaryFolder, workspace } from "../support/workspace.ts";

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

function siteWithFigures(count) {
  const site = sampleSite();
  const paths = Array.from({ length: count }, (_, n) => `/figures/${n}.gif`);
  for (const path of paths) site.pages.set(path, GIF);
  const [clausePage] = [...site.pages].find(([, html]) => html.includes("images/01.png"));
  site.edit(clausePage, /<img [^>]*>/, paths.map((path) => `<img src="${path}" alt="算式の図">`).join(""));
  return { site, paths };
}

describe("an image", () => {
  test("SPEC-NTA-IMAGES-001 is fetched when first needed, and kept", async () => {
    const user = await loaded();
    const first = await imageFor(user);
    expect(first.contentType).toBe("image/png");
    expect(user.site.pages.get(FORMULA_PATH).equals(first.body)).toBe(true);
    expect(Buffer.from((await imageFor(user)).body).equals(first.body)).toBe(true);
    expect(imageRequests(user.site)).toEqual([FORMULA_PATH]);
  });

  test("SPEC-NTA-IMAGES-001 travels in a snapshot", async () => {
    const user = await loaded();
    await imageFor(user);
    const file = join(user.home, "a.snapshot");
    expect((await user.run(["export", file])).code).toBe(0);
    const other = { ...workspace({ site: user.site }), site: user.site };
    expect((await other.run(["import", file])).code).toBe(0);
    expect(user.site.pages.get(FORMULA_PATH).equals((await imageFor(other)).body)).toBe(true);
    expect(imageRequests(user.site)).toHaveLength(1);
  });

  test("SPEC-NTA-IMAGES-002 is checked after a day, and our copy stands in when the site cannot confirm it", async () => {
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
  ])("SPEC-NTA-IMAGES-003 that is %s is refused and not kept", async (_, body, code) => {
    const user = await loaded();
    user.site.pages.set(FORMULA_PATH, body);
    await expect(imageFor(user)).rejects.toMatchObject({ code });
    user.site.pages.set(FORMULA_PATH, GIF);
    expect((await imageFor(user)).contentType).toBe("image/gif");
  });

  test("SPEC-NTA-IMAGES-003 comes only from a picture's address on our sites, where robots.txt allows", async () => {
    const user = await loaded();
    for (const url of ["https://example.invalid/a.png", `${user.site.url}/law/tsutatsu/menu.htm`, "/a.png", ""])
      await expect(imageFor(user, url)).rejects.toMatchObject({ code: "OUT_OF_SCOPE" });
    expect(user.site.requests).toEqual([]);
    user.site.pages.set("/robots.txt", "User-agent: *\nDisallow: /law/");
    await expect(imageFor(user)).rejects.toThrow("robots.txt");
  });

  test("SPEC-NTA-IMAGES-004 is given while another process is writing to the DB", async () => {
    const user = await loaded();
    using writer = new Database(user.db);
    writer.run("BEGIN IMMEDIATE");
    expect((await imageFor(user)).contentType).toBe("image/png");
  });
});

describe("download", () => {
  const none = { added: 0, replaced: 0, unchanged: 0, missing: 0, failed: 0 };

  test("SPEC-NTA-IMAGES-005 takes images only with --images, and from then on checks them", async () => {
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

  test("SPEC-NTA-IMAGES-005 counts a dead image as missing, and what is no image as failed", async () => {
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

  test("SPEC-NTA-IMAGES-005 resumes among the images", async () => {
    const { site, paths } = siteWithFigures(9);
    const user = workspace({ site });
    site.intercept = (path) => (paths.indexOf(path) >= 3 ? new Response(null, { status: 403 }) : undefined);
    expect(await user.json(`${DOWNLOAD} --images`)).toMatchObject({ finished: false, images: { added: 3 } });
    site.intercept = undefined;
    site.requests.length = 0;
    expect(await user.json(`${DOWNLOAD} --images`)).toMatchObject({ ok: true, images: { added: 6, unchanged: 3 } });
    expect(imageRequests(site)).toEqual(paths.slice(3));
  });
});

describe("get", () => {
  const citation = "相基通3-1";
  async function asking(user) {
    const { client } = await user.serve();
    return async (args) => (await client.callTool({ name: "nta_get", arguments: { citation, ...args } })).content;
  }

  test("SPEC-NTA-IMAGES-006 gives a model the picture after its label", async () => {
    const user = await loaded();
    const ask = await asking(user);
    const attached = [
      { type: "text", text: "相基通3-1 の画像 1/1「保険金の額×負担した保険料の割合」" },
      { type: "image", mimeType: "image/png", data: user.site.pages.get(FORMULA_PATH).toBase64() },
    ];
    const [answer, ...rest] = await ask({ images: true });
    expect(rest).toEqual(attached);
    expect(JSON.parse(answer.text).images).toMatchObject([{ number: 1, status: "attached" }]);
    expect(answer.text).not.toContain("読み取れません");
    const [markdown, ...same] = await ask({ images: true, format: "markdown" });
    expect(same).toEqual(attached);
    expect(markdown.text).toContain("添付しました");
  });

  test("SPEC-NTA-IMAGES-004 saves a file in the shell, with a read-only DB too", async () => {
    const user = await loaded();
    user.env.HOUKI_NTA_FILES_DIR = temporaryFolder();
    chmodSync(user.env.HOUKI_NTA_FILES_DIR, 0o777);
    const { json } = await readOnlyUser(user).run(`get ${citation} --images`);
    expect(json.images).toMatchObject([{ status: "saved" }]);
    expect(readFileSync(json.images[0].path).equals(user.site.pages.get(FORMULA_PATH))).toBe(true);
  });

  test("SPEC-NTA-IMAGES-007 says what it left out, and how to get it", async () => {
    const { site, paths } = siteWithFigures(15);
    const heavy = (bytes) => Buffer.concat([GIF, Buffer.alloc(bytes)]);
    site.pages.delete(paths[0]);
    site.pages.set(paths[1], heavy(700_000));
    for (const path of paths.slice(13)) site.pages.set(path, heavy(400_000));
    const ask = await asking(await loadedWorkspace(site, DOWNLOAD));
    const first = await ask({ images: true });
    const { images } = JSON.parse(first[0].text);
    expect(images.map(({ status }) => status[0]).join("")).toBe("foaaaaaaaaaaooo");
    expect(first.filter(({ type }) => type === "image")).toHaveLength(10);
    expect(images[0].note).toContain("リンク切れ");
    expect(images[12].note).toContain("imageOffset: 12");
    const second = JSON.parse((await ask({ images: true, imageOffset: 12 }))[0].text).images;
    expect(second.map(({ number, status }) => `${number} ${status}`)).toEqual([
      "13 attached",
      "14 attached",
      "15 omitted",
    ]);
    expect(second[2].note).toContain("imageOffset: 14");
  });

  test("SPEC-NTA-IMAGES-007 holds several documents to the one limit", async () => {
    const ask = await asking(await loadedWorkspace(siteWithFigures(11).site, "download tsutatsu"));
    const [answer, ...rest] = await ask({ citation: `法基通9-2-32、${citation}`, images: true });
    expect(rest).toHaveLength(20);
    expect(JSON.parse(answer.text).documents[1].images[10].note).toContain(
      "相基通3-1 だけを指定した呼び出しに imageOffset: 10",
    );
  });

  test("SPEC-NTA-IMAGES-008 otherwise fetches nothing, and says how to see them", async () => {
    const user = await loaded();
    expect((await user.json(`get ${citation}`)).content_notes[0]).toContain("nta_get に images: true");
    expect(user.site.requests).toEqual([]);
  });
});
