import type { CitedDocument } from "../../../model/kind.ts";
import { BOOKLETS, type Booklet, bookletNamed, questionId } from "./table.ts";

// Reads インボイスQ&A問57, 「…に関するQ&A(令和5年10月改訂)」の問118~問130, and within a booklet 問117. Text is width-folded.

type Named = Pick<Booklet, "name" | "word">;

const HAS_NAME = /Q ?&? ?A|一問一答|FAQ|事例集|通達解説|\(情報\)/i;
const NUMBER = String.raw`\d{1,3}(?:[-の]\d{1,2}(?![\d年月日つ割%])){0,3}(?!\d)`;
const WORD = "(?:問|Q|事例) ?";
const BETWEEN = String.raw`(?:[」』 :,、の「]|\([^()]{1,40}\)|〔[^〔〕]{1,40}〕|\((?=問|事例)|(?:令和|平成)[\d元]{1,2}年\d{1,2}月(?:改訂版?|版)?){0,8}`;
// A list may say 問 only once. So that 、3万円 is no question, such a number must end as a citation does.
const UNWORDED = String.raw`(?=${NUMBER}(?:[、・~)。《\nをはにもで]|,(?!\d{3})|$|まで|及び|および|参照))`;
const FURTHER = new RegExp(
  `(?:《[^《》]{1,120}》)? ?(?:(~|から)|[、,・]|及び|および|又は|と) ?(?:${WORD}|${UNWORDED})(${NUMBER})`,
  "y",
);
const OWN = new RegExp(`(?<![\\p{sc=Han}A-Za-z])(?:問|事例) ?(${NUMBER})`, "gu");
const AFTER_OTHER_TITLE = /(?:Q&A|一問一答|FAQ|[」』】])[^。\n]{0,12}$/;
const EDITION = /(?:(?:令和|平成) ?(?:元|\d{1,2})|20\d\d) ?年(?: ?\d{1,2} ?月)?/g;
const EDITION_BEFORE = new RegExp(`(${EDITION.source})(?:改訂版?|版|分)?の? ?[「『]?$`);
/** The front matter, or a page that is kept as a page. */
const OTHER_PART = String.raw`前文|〔\d+ページ〕`;

let names: { byKey: Map<string, Named>; any: string; cited: RegExp } | undefined;

/** Names are typed with any brackets or none, and Q&A without its ampersand. */
function keyOfName(name: string): string {
  return name.toUpperCase().replace(/[ ()【】&]/g, "");
}

function patternOfName(name: string): string {
  return name
    .split(/([(【][^()【】]*[)】])/)
    .map((part, index) => (index % 2 === 1 ? ` ?[(【]?${part.slice(1, -1)}[)】]?` : part))
    .join("")
    .replace(/Q&A| ?FAQ/g, (word) => (word.endsWith("FAQ") ? " ?FAQ" : " ?Q ?&? ?A ?"));
}

function knownNames(): NonNullable<typeof names> {
  if (names) return names;
  const all = BOOKLETS.flatMap((booklet): [string, Named][] => [
    ...[booklet.name, booklet.title, ...(booklet.aliases ?? [])].map((each): [string, Named] => [each, booklet]),
    ...(booklet.family ?? []).map((each): [string, Named] => [each, { name: booklet.family?.[0] as string }]),
  ]).sort(([a], [b]) => b.length - a.length);
  const any = [...new Set(all.map(([name]) => patternOfName(name)))].join("|");
  // 連結法人に係る…参考事例集 is another booklet.
  const cited = new RegExp(
    `(?<!に係る)(${any})(?: ?(${OTHER_PART})|(${BETWEEN})(${WORD})?(${NUMBER})(?:〔((?:令和|平成|旧版)[^〔〕]*)〕)?)`,
    "gi",
  );
  names = { byKey: new Map(all.map(([name, named]) => [keyOfName(name), named])), any, cited };
  return names;
}

/** `within` is the booklet that the text is of. */
export function bookletCitationsIn(text: string, within?: string): CitedDocument[] {
  const found: CitedDocument[] = [];
  for (const match of HAS_NAME.test(text) ? text.matchAll(knownNames().cited) : []) {
    const [written, name = "", other, between = "", word, number = "", exactEdition] = match;
    const named = knownNames().byKey.get(keyOfName(name));
    const span = { start: match.index, end: match.index + written.length };
    if (named && other) found.push({ ...span, docId: named.name + other });
    // A number with no 問 before it is a question's only in the form 1-1.
    if (!named || other || (!word && named.word !== "" && !number.includes("-"))) continue;
    const before = EDITION_BEFORE.exec(text.slice(Math.max(0, span.start - 20), span.start))?.[1];
    found.push(
      ...listFrom(text, named, number, { ...span, edition: exactEdition ?? between.match(EDITION)?.at(-1) ?? before }),
    );
  }
  const own = within === undefined ? undefined : bookletNamed(within);
  if (!own) return found;
  for (const { 0: written, 1: number = "", index: start } of text.matchAll(OWN)) {
    if (!written.startsWith(own.word ?? "問") || AFTER_OTHER_TITLE.test(text.slice(Math.max(0, start - 20), start)))
      continue;
    found.push(...listFrom(text, own, number, { start, end: start + written.length }));
  }
  return found;
}

/** A question, and those that a list or a range goes on to. */
function listFrom(text: string, named: Named, number: string, first: Omit<CitedDocument, "docId">): CitedDocument[] {
  const list: CitedDocument[] = [{ ...first, docId: idOf(named, number) }];
  for (let last = list[0] as CitedDocument; ; ) {
    FURTHER.lastIndex = last.end;
    const [written, isRange, next = ""] = FURTHER.exec(text) ?? [];
    if (!written) return list;
    const docId = idOf(named, next);
    if (isRange) last.through = docId;
    const start = last.end + written.search(/(?:(?:問|Q|事例) ?)?\d[\d\-の]*$/);
    last = { start, end: last.end + written.length, docId, edition: first.edition };
    list.push(last);
  }
}

function idOf(named: Named, number: string): string {
  return questionId(named, number.replaceAll("の", "-").replace(/(?<!\d)0+(?=\d)/g, ""));
}

/** The id that a whole text stands for, where it leaves out 問 as prose does not. */
export function bookletIdOf(text: string): string | undefined {
  if (!HAS_NAME.test(text)) return undefined;
  const { any, byKey } = knownNames();
  const [, name = "", number = ""] = new RegExp(`^(${any}) ?(${NUMBER})$`, "i").exec(text) ?? [];
  const named = byKey.get(keyOfName(name));
  return named && idOf(named, number);
}

/** The one booklet that a name stands for, or all that share it. */
export function bookletsNamed(written: string): string[] {
  const { name } = (HAS_NAME.test(written) && knownNames().byKey.get(keyOfName(written))) || {};
  return BOOKLETS.filter((each) => name && [each.name, each.family?.[0]].includes(name)).map((each) => each.name);
}

/** The booklet that an id is of, or each one that its name may mean, with the id that it would have there. */
export function meaningsOf(docId: string): { taxonomy: string; docId: string }[] {
  return BOOKLETS.flatMap(({ name, family }) => {
    const prefix = [name, family?.[0]].find((each) => each && docId.startsWith(each));
    const rest = docId.slice(prefix?.length);
    return prefix && /^(?:問|事例|前文|〔|\d)/.test(rest) ? { taxonomy: name, docId: name + rest } : [];
  });
}
