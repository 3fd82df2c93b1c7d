import { expect, setDefaultTimeout, test } from "bun:test";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { getterCall } from "./checks.ts";
import { serving } from "./fixtures.ts";
import { LONG_DOCUMENTS, longUser } from "./long-documents.ts";

// The first test that needs the replica waits for its download.
setDefaultTimeout(180_000);

const CLOSING_LINE = /（\d+\/\d+ ページ。続きは page=\d+ で取得できます）$/;
const MOST_TOKENS = 25_000;
const long = await longUser();
const hojin = (clauseNumber) => ({ abbr: "法基通", clauseNumber });

/** A token for each Japanese character, and one for every three of ASCII. */
function tokensIn(answer) {
  const text = typeof answer === "string" ? answer : JSON.stringify(answer);
  return text.length - (text.replace(/[^ -~]/g, "").length * 2) / 3;
}

function textOf({ clause, taxAnswer, qa, document }) {
  if (document) return document.fullText;
  if (clause) return clause.paragraphs.map(({ text }) => text).join("\n");
  return (qa ? [qa.question, qa.answer, qa.relatedLaws] : taxAnswer.sections.map(({ paragraphs }) => paragraphs))
    .flat()
    .join("\n");
}

/** Every page, by following the suggested calls. */
async function pagesOf(document, { call } = long) {
  const [tool, first] = getterCall(document);
  const pages = [];
  for (let args = { ...first, format: "json" }; args; ) {
    pages.push(await call(tool, args));
    args = pages.at(-1).next_actions?.find(({ action }) => action === tool)?.example;
  }
  return pages;
}

function wholeOf({ abbr, clauseNumber, docType, docId }, { json } = long) {
  return json(abbr ? ["get", "tsutatsu", abbr, clauseNumber] : ["get", docType, docId]);
}

const joinedText = (pages) => pages.map((each) => textOf(each).replace(CLOSING_LINE, "")).join("");
const unbroken = (text) => text.replaceAll("\n", "");

test.each(LONG_DOCUMENTS)(
  "SPEC-NTA-PAGING-001 SPEC-NTA-PAGING-002 SPEC-NTA-PAGING-004 %j comes in pages that add up to what the shell prints",
  async (document) => {
    const pages = await pagesOf(document);
    expect(pages.length).toBeGreaterThan(1);
    for (const [at, each] of pages.entries()) {
      expect([each.page, each.pages]).toEqual([at + 1, pages.length]);
      expect(CLOSING_LINE.test(textOf(each))).toBe(at + 1 < pages.length);
    }
    const whole = await wholeOf(document);
    expect(whole).not.toHaveProperty("pages");
    expect(joinedText(pages)).toBe(textOf(whole));
    expect(await long.call(...getterCall(document))).toContain("続きは page=2 で取得できます");
  },
);

test.each(["10-1-2", "10-1-3", "10-1-4", "10-1-5", "10-1-6"])(
  "SPEC-NTA-PAGING-002 SPEC-NTA-PAGING-006 法基通%s is cut to size without loss",
  async (number) => {
    const pages = await pagesOf(hojin(number));
    for (const each of pages) {
      expect(tokensIn(each)).toBeLessThan(MOST_TOKENS);
      expect(textOf(each).isWellFormed()).toBeTrue();
    }
    expect(unbroken(joinedText(pages))).toBe(unbroken(textOf(await wholeOf(hojin(number)))));
  },
);

test("SPEC-NTA-PAGING-002 a paragraph longer than a page is cut after a sentence, and keeps its image", async () => {
  const paragraphs = (await pagesOf(hojin("10-1-3"))).flatMap(({ clause }) => clause.paragraphs);
  for (const { text } of paragraphs.slice(0, -1)) expect(text).toMatch(/(。|できます）)$/);
  expect(paragraphs.flatMap(({ images = [] }) => images)).toMatchObject([{ alt: "算式" }]);
});

test("SPEC-NTA-PAGING-003 a text under 20,000 characters comes whole", async () => {
  expect(await long.call(...getterCall(hojin("10-1-2")))).toMatch(/179番目の段落.*。\n\n---/);
  const [only] = await pagesOf(hojin("9-2-1"));
  expect(only).not.toContainAnyKeys(["page", "pages"]);
});

test("SPEC-NTA-PAGING-005 a page past the last is refused, with the number of pages", async () => {
  expect(await long.call("nta_get_tax_answer", { no: "9500", page: 4 })).toMatchObject({
    code: "INVALID_ARGUMENT",
    detail: { issues: [{ path: "page", message: "3 以下で指定してください" }] },
  });
  expect(await long.json("get tax-answer 1120 --page 1")).toMatchObject({ page: 1, pages: 1 });
});

test("SPEC-NTA-PAGING-007 a later page goes on under the section or part where the last stopped", async () => {
  const [, article] = await pagesOf(LONG_DOCUMENTS[1]);
  expect(article.taxAnswer.sections).toMatchObject([{ heading: "概要", level: 2 }]);
  const [, { qa }] = await pagesOf(LONG_DOCUMENTS[2]);
  expect([qa.question, qa.relatedLaws]).toEqual([[], []]);
  expect(qa.answer).not.toBeEmpty();
});

test.skipIf(!hasReplica)(
  "SPEC-NTA-PAGING-002 SPEC-NTA-PAGING-006 every document of the replica fits a client, and loses nothing to paging",
  async () => {
    const user = await serving(await replicaWorkspace());
    const { documents, appendices } = await user.json("list all");
    const tooLong = [];
    let paged = 0;
    for (const document of [...documents, ...appendices]) {
      const pages = await pagesOf(document, user);
      const sizes = pages.map(tokensIn);
      // Markdown is at most a little longer than JSON, so only the large ones need a look.
      if (sizes[0] > MOST_TOKENS / 4) sizes.push(tokensIn(await user.call(...getterCall(document))));
      if (Math.max(...sizes) > MOST_TOKENS) tooLong.push(document.citation);
      if (pages.length === 1) continue;
      paged++;
      expect(unbroken(joinedText(pages))).toBe(unbroken(textOf(await wholeOf(document, user))));
    }
    expect(tooLong).toEqual([]);
    expect(paged).toBeGreaterThan(0);
  },
);
