import { matchAt, nextInList, type Span } from "../citations/lists.ts";
import { labelsIn, orderUnder, placeIn, type StatuteReference } from "../citations/statutes.ts";
import { LIMITS } from "../support/limits.ts";
import type { Mention } from "./mentions.ts";

// Provisions that leave their statute or their article to what was said before: 同条第2項, 同③二, 令70, (2号).

/** What a draft has said before an offset. */
export interface Earlier {
  /** The last citation that fits, `carried` ones included. One inside a closed quotation is not the writer's. */
  latest(at: number, fits: (mention: Mention) => boolean, carried?: Mention[]): Mention | undefined;
  /** No citation that names its source covers the offset. */
  isFree(at: number): boolean;
}

const KANJI = "[一二三四五六七八九十百]{1,5}";
const N = String.raw`(?:\d{1,4}(?!\d)|${KANJI})`;
const BRANCHES = String.raw`(?:の(?:\d{1,3}(?![\dつ要類項号])|${KANJI}(?=第|[^\p{sc=Han}つ]|$))){0,3}`;
const SUB_ITEM = String.raw`(?:[イロハニホヘトチリヌ](?![ァ-ヶー])|\(\d{1,2}\))`;
const SUB_ITEMS = `(?:の?${SUB_ITEM}){0,2}`;
// 3項目, 2号文書 and 第3号被保険者 are other things.
const NO_WORD = String.raw`(?![^\P{sc=Han}第及又並若本但柱各前後括参等所中]|[ァ-ヶー]{2})`;
const ITEM = `第?${N}号${NO_WORD}${BRANCHES}${SUB_ITEMS}`;
const SHORT_ITEM = String.raw`${KANJI}${BRANCHES}(?![\p{sc=Han}つの])${SUB_ITEMS}`;
const PARAGRAPH = `第?${N}項(?:の?${ITEM}|${NO_WORD})`;
const SHORT_PARAGRAPH = `[①-⑳](?:${ITEM}|${SHORT_ITEM})?`;
const BELOW = `(?:${PARAGRAPH}|${SHORT_PARAGRAPH}|${ITEM})`;
const ARTICLE = `第?${N}条${BRANCHES}(?:${BELOW}|${NO_WORD})`;
// 令5課評2-74, 令4.2.7 and 令6改正 are years.
const SHORT_ARTICLE = String.raw`\d{1,3}(?!\d)${BRANCHES}(?:${SHORT_PARAGRAPH}|${SHORT_ITEM}|(?![\p{sc=Han}ァ-ヶつ%]|の\d|[-./・]\d|,\d{3}))`;
const STARTS_WORD = String.raw`(?<![\p{sc=Han}ァ-ヶー\w])`;

const OPENING = new RegExp(
  [
    `(?<sameArticle>同条)(?:(?<branch>の${N}(?![\\d一-九十]*[項号つ要類]))${BELOW}?|の?${BELOW})`,
    `(?<sameParagraph>同項)の?(?:${ITEM}|${SHORT_ITEM})`,
    `(?<sameItem>同号)の?${SUB_ITEM}${SUB_ITEMS}`,
    `(?<supplement>同附則|${STARTS_WORD}附則)(?:${ARTICLE}|${SHORT_ARTICLE})`,
    `(?<![共合混協])(?<same>同) ?(?:${ARTICLE}|${BELOW}|${SUB_ITEM}${SUB_ITEMS}|(?=[\\dの]+[①-⑳])${SHORT_ARTICLE})`,
    `${STARTS_WORD}(?<order>(?:施行)?(?:令|規則?)|法)${SHORT_ARTICLE}`,
    `${STARTS_WORD}(?<!の)(?:${ARTICLE}|${PARAGRAPH}|(?<=\\()${ITEM}(?=[)、])|${ITEM}(?=[はにでがも:]|の規定))`,
  ].join("|"),
  "gu",
);
const FURTHER = new RegExp(`${ARTICLE}|${BELOW}`, "uy");
const HAS_ARTICLE = new RegExp(`^(?!第?${N}[項号])[第\\d]|^${KANJI}条`, "u");
// Whatever else has articles and paragraphs.
const OTHER_PAPER = /契約|規[則程約]|定款|約款|条[約例]|協定|通達|指針|様式|別表/;
const REACH = 400;

export function carriedProvisions(text: string, { latest, isFree }: Earlier): Mention[] {
  const carried: Mention[] = [];
  for (const { 0: written, index: start, groups = {} } of text.matchAll(OPENING)) {
    const span = { start, end: start + written.length };
    if (!isFree(start) || !isFree(span.end - 1) || start < (carried.at(-1)?.end ?? 0)) continue;
    const { sameArticle, sameParagraph, sameItem, supplement, same, order } = groups;
    const word = sameArticle ?? sameParagraph ?? sameItem ?? supplement ?? same ?? order ?? "";
    // 同 and a bare number go on with the very last citation, which may be a clause.
    const isOfStatute = word !== "" && !same;
    const previous = latest(
      start,
      ({ target }) => !isOfStatute || target.type === "statute" || target.type === "law",
      carried,
    );
    const between = text.slice(Math.max(previous?.end ?? 0, start - REACH), start);
    const isNear = previous && start - previous.end <= REACH && !OTHER_PAPER.test(between);
    const from = previous?.target.type === "statute" ? previous.target.reference : undefined;
    if (!isOfStatute && !(from && (isNear || (same && between.length < REACH)))) continue;
    // Alone, 令6 may be a year, and 法1 the end of a word.
    if (order && !previous && !/[①-⑳の]/.test(written)) continue;
    const rest = written.slice(word.length).trim();
    const isListed = previous !== undefined && nextInList(text, previous.end)?.start === start;
    const reference = from && (order && (!isNear || order === "法") ? undefined : referenceAfter(from, rest, groups));
    const isGuessed = previous?.isGuessed || !(isListed || word.startsWith("同"));
    const mention = mentionAt(text, span, reference, isGuessed);
    carried.push(mention, ...listAfter(text, mention, isFree).take(LIMITS.draftCitations));
    if (carried.length > LIMITS.draftCitations) break;
  }
  return carried;
}

/** In 消法37、平28改正令附則11の2, the order that was amended is that act's. */
export function withAmendedOrder(mention: Mention, { latest }: Earlier): Mention {
  const referenceOf = (each?: Mention): StatuteReference | undefined =>
    each?.target.type === "statute" ? each.target.reference : undefined;
  const reference = referenceOf(mention);
  if (!reference?.amendedBy || reference.name || reference.amendedBy.number) return mention;
  const statute = referenceOf(latest(mention.start, (each) => Boolean(referenceOf(each)?.name)))?.name;
  const name = statute && orderUnder(statute, reference.amendedBy.type);
  return name ? { ...mention, target: { type: "statute", reference: { ...reference, name } } } : mention;
}

/** The 第3項 of 同条第2項及び第3項. */
function* listAfter(text: string, first: Mention, isFree: Earlier["isFree"]): Generator<Mention> {
  for (let last = first; last.target.type === "statute"; ) {
    const start = nextInList(text, last.end)?.start;
    const written = start !== undefined && isFree(start) && matchAt(FURTHER, text, start)?.[0];
    if (!written) return;
    const reference = referenceAfter(last.target.reference, written, {});
    last = mentionAt(text, { start, end: start + written.length }, reference, first.isGuessed);
    yield last;
  }
}

function mentionAt(text: string, span: Span, reference?: StatuteReference, isGuessed?: boolean): Mention {
  const name = text.slice(span.start, span.end);
  return { ...span, target: reference ? { type: "statute", reference } : { type: "law", name }, isGuessed };
}

/** What `rest` names after a provision. `groups` say by which word it points back. */
function referenceAfter(
  from: StatuteReference,
  rest: string,
  { sameArticle, sameParagraph, sameItem, branch = "", supplement, order }: Record<string, string | undefined>,
): StatuteReference | undefined {
  const { name, division, amendedBy } = from;
  if (division === "appendix" || (supplement && division !== "supplement")) return undefined;
  if (!(sameArticle ?? sameParagraph ?? sameItem) && HAS_ARTICLE.test(rest)) {
    const place = placeIn(rest);
    if (!order) return place && { ...place, name, ...(supplement || !name ? { division, amendedBy } : {}) };
    const title = name && orderUnder(name, order.endsWith("令") ? "政" : "省");
    return place && title ? { ...place, name: title } : undefined;
  }
  const labels = labelsIn(rest.slice(branch.length));
  const number = branch ? placeIn(from.number.replace(/の.*/, "") + branch)?.number : from.number;
  if (!labels || number === undefined) return undefined;
  const kept = sameArticle ? [] : from.labels.filter((label) => depthOf(label) < depthOf(labels[0] ?? ""));
  return { name, division, amendedBy, number, labels: [...kept, ...labels] };
}

function depthOf(label: string): number {
  return [/項/, /号/, /[ァ-ン]/, /./].findIndex((form) => form.test(label));
}
