import { describe, expect, test } from "bun:test";
import { pdfOf } from "../../src/demo/pdf.ts";
import { article, mainProvision } from "../../src/demo/statutes.ts";
import { revisionsPath } from "../../src/sources/egov/laws.ts";
import { LIMITS, MB } from "../../src/support/limits.ts";
import { CORPORATION_TAX, lawUser, loadedLawUser } from "../law/service.ts";
import { sampleSite } from "../support/sample.ts";
import { EXECUTABLE } from "../support/workspace.ts";
import { docxOf, paragraph, run } from "../verify/word.ts";

const MOST_MEMORY = 500 * MB;
const MOST_CPU_SECONDS = 30;

// Linux counts a parent's memory into its child's peak, so a small process stands between the tests and the command.
const MEASURE = `const { signalCode, resourceUsage } = Bun.spawnSync(process.argv.slice(1), { stdio: ["inherit", "inherit", "ignore"] });
  console.error(JSON.stringify({ signalCode, peak: resourceUsage.maxRSS }))`;

/** The cap is on the time that the process itself computes, so a busy machine does not matter. */
async function capped({ env }, words, stdin = "") {
  const command = ["sh", "-c", `ulimit -t ${MOST_CPU_SECONDS}; exec "$0" ${words}`, EXECUTABLE];
  const child = Bun.spawn([process.execPath, "-e", MEASURE, ...command], {
    env: { ...env, HOUKI_NTA_TIMEOUT: "60", HOUKI_NTA_PDF_TIMEOUT: "150" },
    stdin: Buffer.from(stdin),
    stderr: "pipe",
  });
  const [stdout, { signalCode, peak }] = await Promise.all([child.stdout.text(), child.stderr.json()]);
  expect(signalCode).toBeFalsy();
  expect(peak).toBeWithin(MB, MOST_MEMORY);
  return JSON.parse(stdout);
}

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");
const kanji = (at) => String.fromCharCode(0x5000 + at);
const filled = (start, filler, length) => start.padEnd(length, filler);

describe("a draft", async () => {
  const user = await loadedLawUser({ nta: sampleSite() });
  const outcomeOf = ({ error, verdict, citations }) =>
    error ?? `${verdict} ${citations.filter(({ status }) => status !== "found").at(-1)?.note}`;
  const cited = paragraph(run("法法34"));
  const sheet = { width: 595, height: 842, texts: [{ text: "法法34", x: 60, y: 60 }] };

  test.each([
    ["characters", LIMITS.draftCharacters, (size) => filled("法法34", "。\n", size), "長すぎ"],
    ["citations", LIMITS.draftCitations, (size) => "法法34。".repeat(size), "多すぎ"],
    ["quotations", LIMITS.draftCitations, (size) => `法法34。\n\n${"「甲」\n\n".repeat(size)}`, "多すぎ"],
    [
      "different titles",
      LIMITS.draftWordings,
      (size) => many(size, (at) => `法法34（${kanji(at)}を参照）\n`),
      "多すぎ",
    ],
    [
      "characters in a quotation",
      LIMITS.quotationCharacters,
      (size) => `法法34。社長は「${"あ".repeat(size)}」と言う。`,
      "超える引用文",
    ],
    ["levels of HTML", LIMITS.pageNesting, (size) => `${"<div>".repeat(size)}法法34`, "入れ子"],
    ["bytes of Word's XML", LIMITS.wordXmlBytes, (size, slack) => docxOf(cited + " ".repeat(size - slack)), "20 MB"],
    ["elements in Word", LIMITS.wordNodes, (size, slack) => docxOf(cited + "<w:p/>".repeat(size - slack)), "要素の数"],
    ["pages of a PDF", LIMITS.pdfPages, (size) => pdfOf(Array(size).fill(sheet)), "2000 ページ"],
  ])("is checked with as many %s as the limit, and not with more", async (_, limit, make, cause) => {
    expect(outcomeOf(await capped(user, "verify", await make(limit, 1000)))).toStartWith("verified");
    expect(outcomeOf(await capped(user, "verify", await make(limit + 1, 0)))).toContain(cause);
  });

  test.each([
    [
      "misquoted ranges",
      () => many(100_000, (at) => `法基通9-2-1～9-2-32は「役員の${kanji(at % 5000)}は損金とする」と定める。`),
      "faulty",
    ],
    ["one citation", () => filled("", "法法34、", LIMITS.draftCharacters), "多すぎ"],
    ["lists of parts", () => filled("", "法基通9-2-32(1)、(2)、(7)、(8)。", LIMITS.draftCharacters), "多すぎ"],
    ["straight quotes", () => filled("法法34", '"あ', LIMITS.draftCharacters), "多すぎ"],
    ["spaces in HTML", () => filled("<p>法法34", " ", LIMITS.draftCharacters), "verified"],
    ["a zip that unpacks to much", () => docxOf(" ".repeat(100 * MB)), "20 MB"],
    ["more bytes than a file may have", () => Buffer.alloc(LIMITS.draftFileBytes + 1, " "), "50 MB"],
  ])("that is nothing but %s stays within the caps", async (_, make, outcome) => {
    expect(outcomeOf(await capped(user, "verify", await make()))).toContain(outcome);
  });

  test("has only so many articles checked as of a day", async () => {
    const stdin = many(LIMITS.draftArticlesAsOf + 1, (at) => `消法${at + 1}。`);
    const { citations } = await capped(user, "verify --as-of 2025-01-01", stdin);
    expect(citations.slice(-2).map(({ status }) => status)).toEqual(["not_found", "not_loaded"]);
  });

  test("a line of --batch is a keyword, however long it is", async () => {
    const search = (size) => capped(user, "search all --batch", filled("", "役員の給与", size));
    expect((await search(LIMITS.keywordCharacters)).results).not.toBeEmpty();
    for (const size of [LIMITS.keywordCharacters + 1, 20_000_000])
      expect(await search(size)).toMatchObject({ line: 1, error: expect.stringContaining("2000 文字") });
  });
});

describe("a statute", () => {
  const first = article("1", "見本", "見本である。");
  const withXml = (make) => (user, size, slack) =>
    user.publish([{ enforcedOn: "2024-04-01", body: mainProvision(make(size, slack)) }]);
  const withList = (change) => (user, size, slack) => {
    const path = revisionsPath(CORPORATION_TAX);
    user.service.pages.set(path, change(user.service.pages.get(path), size, slack));
  };
  const lengthened = (json, size) => {
    const { revisions, ...rest } = JSON.parse(json);
    return JSON.stringify({ ...rest, revisions: [...revisions, ...Array(size).fill(revisions.at(-1))].slice(0, size) });
  };

  test.each([
    ["bytes", LIMITS.statuteBytes, withXml((size, slack) => `${first}<!--${" ".repeat(size - slack)}-->`), "上限"],
    [
      "elements",
      LIMITS.statuteElements,
      withXml((size, slack) => `${first}<Appdx>${"<a/>".repeat(size - slack)}</Appdx>`),
      "要素の数",
    ],
    [
      "articles",
      LIMITS.statuteDocuments,
      withXml((size) => many(size - 1, (at) => article(`${at + 1}`, "", "見本"))),
      "条や別表の数",
    ],
    [
      "paragraphs in an article",
      LIMITS.articleParagraphs,
      withXml((size) => article("1", "", ...Array(size).fill("前項の見本"))),
      "段落",
    ],
    [
      "characters in an article",
      LIMITS.articleCharacters,
      withXml((size) => article("1", "", filled("", "見本の文。", size))),
      "字を超え",
    ],
    [
      "bytes in its list of revisions",
      LIMITS.statuteListBytes,
      withList((json, size) => json + " ".repeat(size - Buffer.byteLength(json))),
      "4 MB",
    ],
    ["revisions", LIMITS.statuteListItems, withList(lengthened), "2000 件"],
  ])("is read with as many %s as the limit, and not with more", async (_, limit, publish, cause) => {
    const user = lawUser();
    publish(user, limit + 1, 0);
    expect((await capped(user, "download law --law 法法")).failures).toMatchObject([
      { error: expect.stringContaining(cause) },
    ]);
    const other = lawUser();
    publish(other, limit, 1000);
    expect((await capped(other, "download law --law 法法")).failures).toEqual([]);
  });
});
