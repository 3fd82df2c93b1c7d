import { lookUpBooks } from "../citations/abbreviations.ts";
import { ownClausesAt } from "../citations/clauses.ts";
import { matchAt, nextInList, type Span } from "../citations/lists.ts";
import { readCitations } from "../citations/read.ts";
import type { Book } from "../model/book.ts";
import { BOOKS } from "../sources/nta/circulars/books.ts";
import { firstIndexWhere } from "../support/bisect.ts";
import { LIMITS } from "../support/limits.ts";
import { carriedProvisions, type Earlier, withAmendedOrder } from "./carried-provisions.ts";
import { type Mention, mentionsOf } from "./mentions.ts";
import { addressesAt } from "./parts.ts";
import { quotationsIn } from "./quotations.ts";

// Citations that leave their source to what was said before: 同通達(3), 同Q&A問5, or a bare 7-8-4 in a list.

const SAME_CLAUSE = /同(?:基本)?通達(?=の?\(|の?注)|(?<![共合混協])同(?= ?\(|注)/g;
// A line that begins with 問1 asks a question of the writer's own.
const QUESTION =
  /(?:(同 ?(?:Q ?&? ?A|FAQ|一問一答)?)|(?<![\p{sc=Han}ァ-ヶー\w」』】)] ?の?|^[\s#>(【[]{0,8}(?=問))(?:Q ?&? ?A|FAQ|一問一答)?)(?:の| )?(?=問 ?\d)/gmu;
const BARE_NUMBER = /(?<=^|[-・|、。:(はのたにも「#【] ?)\d{1,3}(?:の\d{1,2})?(?:[・~]\d{1,3}共?)?-\d/gm;
const AFTER_BARE_NUMBER = /^(?:[はにでがをもと(《「|:、)】\s]|の[^\d]|$)/;
const QUESTION_LIST = /(?:[問\d、,・~ の-]|及び|から|《[^《》]{1,120}》){1,100}.?/y;
const GOES_ON = /^(?:\([^()]{0,100}\))?[ぁ-ん]/;
const REACH = 400;
const LOOK_BACK = 8;

let bookNames: RegExp | undefined;

/** `mentions`, which are in order, and those that lean on them. */
export function withCarriedOver(text: string, mentions: Mention[]): Mention[] {
  const quotations = quotationsIn(text);
  const lastFrom = <Each extends Span>(all: Each[], at: number): number =>
    firstIndexWhere(all.length, (index) => (all[index]?.start ?? 0) > at) - 1;
  const isQuotedBefore = ({ start, end }: Span, at: number): boolean => {
    const quotation = quotations[lastFrom(quotations, start)];
    if (!quotation || end > quotation.end || quotation.end > at) return false;
    // Brackets round a citation and its title quote nothing.
    return start > quotation.start + 2 || GOES_ON.test(text.slice(end, quotation.end));
  };
  const earlier: Earlier = {
    isFree: (at) => (mentions[lastFrom(mentions, at)]?.end ?? 0) <= at,
    latest(at, fits, carried = []) {
      const end = lastFrom(mentions, at) + 1;
      const fitting = [...mentions.slice(Math.max(0, end - LOOK_BACK), end), ...carried.slice(-LOOK_BACK)]
        .filter(fits)
        .sort((a, b) => a.start - b.start);
      return fitting.findLast((mention) => !isQuotedBefore(mention, at)) ?? fitting.at(-1);
    },
  };
  return [
    ...mentions.map((mention) => withAmendedOrder(mention, earlier)),
    ...carriedProvisions(text, earlier),
    ...partsOfClauses(text, earlier),
    // One more than is checked shows where the limit was reached.
    ...questions(text, earlier).take(LIMITS.draftCitations + 1),
    ...bareClauses(text, earlier.isFree),
  ];
}

function* partsOfClauses(text: string, { latest }: Earlier): Generator<Mention> {
  for (const { 0: written, index: start } of text.matchAll(SAME_CLAUSE)) {
    const end = start + written.length;
    const clause = latest(start, ({ target }) => written === "同" || target.type === "clause");
    if (clause?.target.type === "clause" && addressesAt(text, end).addresses.length > 0)
      yield { start, end, target: clause.target };
  }
}

/** Further questions of the booklet that was cited last. */
function* questions(text: string, { latest, isFree }: Earlier): Generator<Mention> {
  const bookletOf = ({ target }: Mention): string | undefined =>
    target.type === "document" ? /^(.+?)問\d/.exec(target.docId)?.[1] : undefined;
  let done = 0;
  for (const { 0: written, 1: same, index: start } of text.includes("問") ? text.matchAll(QUESTION) : []) {
    const at = start + written.length;
    const previous = at >= done && isFree(at) && latest(start, (mention) => Boolean(bookletOf(mention)));
    if (!previous || (written === "" && start - Math.max(previous.end, done) > REACH)) continue;
    const name = bookletOf(previous) ?? "";
    const offset = at - name.length;
    const list = matchAt(QUESTION_LIST, text, at)?.[0] ?? "";
    for (const [index, cited] of readCitations(name + list).entries()) {
      const span = { start: index === 0 ? start : offset + cited.start, end: offset + cited.end };
      if (index === 0 ? cited.start > 0 : nextInList(text, done)?.start !== span.start || !isFree(span.start)) break;
      for (const mention of mentionsOf({ ...cited, ...span })) yield { ...mention, isGuessed: !same };
      done = span.end;
    }
  }
}

function* bareClauses(text: string, isFree: (at: number) => boolean): Generator<Mention> {
  bookNames ??= new RegExp(
    BOOKS.flatMap(({ abbr, formal, aliases = [] }) => [abbr, formal, ...aliases])
      .map(RegExp.escape)
      .join("|"),
    "g",
  );
  const names = [...text.matchAll(bookNames)];
  let done = 0;
  for (const { index: start } of names.length > 0 ? text.matchAll(BARE_NUMBER) : []) {
    const name = names[firstIndexWhere(names.length, (index) => (names[index]?.index ?? 0) > start) - 1];
    if (!name || start < done || start - name.index > REACH || !isFree(start)) continue;
    const [book] = lookUpBooks(name[0]) as [Book];
    const window = text.slice(start, start + REACH);
    const clauses = ownClausesAt(window, 0, book);
    if (clauses.length === 0 || !AFTER_BARE_NUMBER.test(window.slice(clauses.at(-1)?.end))) continue;
    done = start + (clauses.at(-1)?.end ?? 0);
    // A name that had a number of its own need not reach as far as this one.
    const isGuessed = !isFree(name.index);
    for (const clause of clauses)
      for (const mention of mentionsOf({ ...clause, start: start + clause.start, end: start + clause.end }))
        yield { ...mention, isGuessed };
  }
}
