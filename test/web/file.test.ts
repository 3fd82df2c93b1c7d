import { expect, test } from "bun:test";
import { FORMULA_PATH } from "../../src/demo/pages.ts";
import { pageOf, readerOf, userOfEverything } from "./reader.ts";

const user = await userOfEverything();

test("SPEC-NTA-WEB-016 a file needs nothing else, and says where its text is from", async () => {
  const { stdout, code } = await user.run("get 相基通3-1 --format html");
  const file = pageOf(stdout);
  const got = await user.json("get 相基通3-1");
  expect(code).toBe(0);
  expect(file.all("link, script, form")).toEqual([]);
  expect(file.texts("style")[0]).not.toMatch(/url\(|@import/);
  expect(file.all("img").map(({ src }) => src)).toEqual([
    `data:image/png;base64,${user.site.pages.get(FORMULA_PATH).toBase64()}`,
  ]);
  expect(file.all("a").filter(({ href }) => !href.startsWith("#") && !href.startsWith(user.site.url))).toEqual([]);
  expect(file.texts(".source dd")).toEqual(expect.arrayContaining([got.legal_status.note, got.reference]));
  expect(file.texts(".credits")[0]).toContain("出典：国税庁ホームページ");

  const saved = await (await readerOf(user)).open("/doc/相基通3-1?format=html");
  expect(saved.html).toBe(stdout.trimEnd());
  expect(decodeURI(saved.headers.get("Content-Disposition"))).toBe("attachment; filename*=UTF-8''相基通3-1.html");
});

test("SPEC-NTA-WEB-016 a statute warns of a coming change, in words for someone without the command", async () => {
  const file = pageOf((await user.run("get law 法法34② --format html")).stdout);
  expect(file.texts(".note").join()).toMatch(/抜粋.*改正で変わります。$/);
  expect(file.texts(".facts")[0]).toContain("令和6年4月1日施行の版");
});

test("SPEC-NTA-WEB-017 several documents share a file, and cite one another within it", async () => {
  const file = pageOf((await user.run("get 法令70 法法34 No.2603 --format html")).stdout);
  const ids = file.all("[id]").map(({ id }) => id);
  expect(file.texts("h1 .citation")).toEqual(["法令70", "法法34", "No.2603"]);
  expect(new Set(ids).size).toBe(ids.length);
  expect(file.links(".text")).toContainEqual(["法第三十四条第二項", "#d2-第2項"]);
  expect(file.links(".text").at(-1)[1]).toBe((await user.json("get 所基通36-30")).sourceUrl);
  expect(file.all("a[href^='#']").filter(({ href }) => !ids.includes(href.slice(1)))).toEqual([]);
  expect([file.all("time").length, file.texts(".credits p").length]).toEqual([3, 3]);
});

test("SPEC-NTA-WEB-017 what is missing is named in the file and on stderr", async () => {
  const partial = await user.run("get No.2603 法基通9-2-99 --format html");
  expect(partial.code).toBe(1);
  for (const text of [partial.stderr, pageOf(partial.stdout).texts(".warning")[0]])
    expect(text).toContain("法基通9-2-99");

  const failed = await user.run("get 法基通9-2-99 --format html");
  expect([failed.code, failed.stdout]).toEqual([1, ""]);
  expect(failed.stderr).toContain("9-2-99 はありません");

  const other = await userOfEverything((site) => site.pages.delete(FORMULA_PATH));
  const { stdout, stderr } = await other.run("get 相基通3-1 --format html");
  expect(stderr).toContain("画像を埋め込めませんでした");
  expect(pageOf(stdout).texts(".no-image")[0]).toContain("保険金の額");
});
