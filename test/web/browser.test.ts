import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CHROMIUM, launchChromium } from "../../scripts/chromium.ts";
import { sampleSite } from "../support/sample.ts";
import { readerOf, userOfEverything } from "./reader.ts";

describe.skipIf(!CHROMIUM)("in Chromium", () => {
  let browser = null;
  let user = null;
  let url = "";
  beforeAll(async () => {
    [browser, user] = await Promise.all([launchChromium(), userOfEverything()]);
    ({ url } = await readerOf(user));
  });
  afterAll(() => browser?.close());

  /** A tab that notes its complaints, such as a breach of the policy, and the requests that leave the reader. */
  async function tab(width = 1300) {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    const trouble = [];
    page.on("console", (message) => trouble.push(message.text()));
    page.on(
      "request",
      (request) =>
        /^(?:data|file):/.test(request.url()) || request.url().startsWith(url) || trouble.push(request.url()),
    );
    return { page, trouble };
  }

  test("SPEC-NTA-WEB-015 a question leads by keyboard to an article, and its link to a paragraph", async () => {
    const { page, trouble } = await tab();
    await page.goto(url);
    await page.waitForSelector("[name=q]:focus");
    await page.keyboard.type("法令70");
    await page.keyboard.press("Enter");
    await page.waitForSelector(".results");
    for (const link of [".results a", ".text a"]) {
      for (let presses = 0; presses < 40 && (await page.locator(`${link}:focus`).count()) === 0; presses++)
        await page.keyboard.press("Tab");
      await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
    }
    expect(await page.textContent(":target")).toContain("不相当に高額");
    expect(trouble).toEqual([]);
  });

  test("SPEC-NTA-WEB-015 a draft is checked through its form", async () => {
    const { page, trouble } = await tab();
    await page.goto(`${url}verify`);
    await page.fill("textarea", "法基通9-2-99を参照。");
    await page.click(".draft-form button");
    expect([await page.textContent("mark.red"), trouble]).toEqual(["法基通9-2-99", []]);
  });

  test("SPEC-NTA-WEB-015 every page fits a narrow screen, and print has the text alone", async () => {
    const { page, trouble } = await tab(340);
    for (const path of [
      "",
      "?q=旅行",
      "browse/",
      "changes",
      "verify",
      "doc/裁決 126/01",
      "doc/法基通9-2",
      "doc/所基通36-30",
    ]) {
      await page.goto(url + path);
      expect([path, await page.evaluate("document.documentElement.scrollWidth")]).toEqual([path, 340]);
    }
    await page.emulateMedia({ media: "print" });
    const shown = await Promise.all(
      [".text", ".source", ".bar", ".contents", ".related", ".actions"].map((part) => page.isVisible(part)),
    );
    expect([shown, trouble]).toEqual([[true, true, false, false, false, false], []]);
  });

  test("SPEC-NTA-WEB-016 a formula shows in the reader and in a saved file", async () => {
    const file = join(user.home, "clause.html");
    await Bun.write(file, (await user.run("get 相基通3-1 --format html")).stdout);
    const { page, trouble } = await tab();
    for (const address of [`${url}doc/相基通3-1`, pathToFileURL(file).href]) {
      await page.goto(address);
      expect(await page.evaluate("document.images[0].naturalWidth")).toBeGreaterThan(0);
      expect(await page.evaluate("getComputedStyle(document.querySelector('.spread')).display")).toBe("grid");
    }
    expect(trouble).toEqual([]);
  });

  test("SPEC-NTA-WEB-002 a page of another site fetches nothing through the reader, until its link is confirmed", async () => {
    const wanted = `${url}doc/No.9999`;
    const other = sampleSite(
      new Map([
        [
          "/",
          `<meta charset="utf-8"><img src="${wanted}"><iframe src="${wanted}"></iframe><a href="${wanted}">link</a>`,
        ],
      ]),
    );
    const { page } = await tab();
    user.site.requests.length = 0;
    await page.goto(other.url);
    await page.click("a");
    expect([await page.textContent("h1"), user.site.requests]).toEqual(["ほかのサイトのリンクから来ました", []]);
    await page.click("main a");
    await page.waitForSelector("[role=alert]");
    expect(user.site.requests).not.toBeEmpty();
  });
});
