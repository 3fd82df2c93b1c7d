import { lookUpBooks } from "../citations/abbreviations.ts";
import { ownClausesAt } from "../citations/clauses.ts";
import { readStatuteReference } from "../citations/statutes.ts";
import type { Book } from "../model/book.ts";
import { BOOKS } from "../sources/nta/circulars/books.ts";
import { firstIndexWhere } from "../support/bisect.ts";
import { type Mention, mentionsOf } from "./mentions.ts";
import { addressesAt } from "./parts.ts";

// Citations that leave their law or book to what was said before: 同条第2項, 同通達(3), or a bare 7-8-4 in a list.

const N = String.raw`(?:\d{1,3}|[一二三四五六七八九十]{1,4})`;
const ITEM = `第?${N}号(?:の${N}(?![つ要類]))?(?:[イロハニホヘト](?![ァ-ヶー]))?`;
const PROVISION = new RegExp(
  `同条(?:の${N})?の?(?:(?:第?${N}項|[①-⑳])(?:${ITEM})?|${ITEM})|同項の?${ITEM}|同号の?[イロハニホヘト](?![ァ-ヶー])` +
    String.raw`|(?<![\p{sc=Han}\dの])同?第?${N}項(?:${ITEM})?(?=[はにでがも:]|の規定|本文|ただし書)`,
  "gu",
);
const SAME_CLAUSE = /同(?:基本)?通達(?=の?\(|の?注)/g;
const BARE_NUMBER = /(?<=^|[-・|、。:(はのたにも「#【] ?)\d{1,3}(?:の\d{1,2})?(?:[・~]\d{1,3}共?)?-\d/gm;
const AFTER_BARE_NUMBER = /^(?:[はにでがをもと(《「|:、)】\s]|の[^\d]|$)/;
const REACH = 400;

let bookNames: RegExp | undefined;

/** The mentions that complete `mentions`, which are in order. */
export function carriedOver(text: string, mentions: Mention[]): Mention[] {
  const before = (at: number): number =>
    firstIndexWhere(mentions.length, (index) => (mentions[index]?.start ?? 0) > at);
  const isFree = (at: number): boolean => (mentions[before(at) - 1]?.end ?? 0) <= at;
  const latest: Latest = (at, fits) => mentions.slice(Math.max(0, before(at) - 8), before(at)).findLast(fits);
  return [...provisions(text, latest, isFree), ...partsOfClauses(text, latest), ...bareClauses(text, isFree)];
}

type Latest = (at: number, fits: (mention: Mention) => boolean) => Mention | undefined;

function* provisions(text: string, latest: Latest, isFree: (at: number) => boolean): Generator<Mention> {
  let last: Mention | undefined;
  for (const { 0: written, index: start } of text.matchAll(PROVISION)) {
    if (!isFree(start)) continue;
    const isBare = !/^同[条項号]/.test(written);
    const named = latest(start, ({ target }) => isBare || target.type === "statute" || target.type === "law");
    const previous = last && last.start > (named?.start ?? -1) ? last : named;
    const span = { start, end: start + written.length };
    if (previous?.target.type !== "statute" || previous.target.reference.division !== "main") {
      if (!isBare) yield { ...span, target: { type: "law", name: written } };
      continue;
    }
    if (isBare && start - previous.end > REACH) continue;
    const { name, number, labels } = previous.target.reference;
    const kept = labels.filter(
      (label) => (written.startsWith("同号") ? /[項号]/ : /項/).test(label) && /^同[項号]/.test(written),
    );
    const article =
      written.startsWith("同条の") && /^.{3}[\d一-九]/.test(written) && !/^同条の.{1,3}[項号]/.test(written)
        ? number.split("の")[0]
        : number;
    const rest = written.replace(/^同[条項号]?(?:の(?=第|.{1,3}[項号]|[ァ-ン]))?/, "");
    const reference = readStatuteReference(
      `${name}${article?.replace(/^\d+/, "第$&条")}${kept.join("")}${rest.replace(/^(?=[\d一-九十]{1,4}[項号])/, "第")}`,
    );
    last = {
      ...span,
      target: reference ? { type: "statute", reference } : { type: "law", name: written },
      isGuessed: isBare,
    };
    yield last;
  }
}

function* partsOfClauses(text: string, latest: Latest): Generator<Mention> {
  for (const { 0: written, index: start } of text.matchAll(SAME_CLAUSE)) {
    const end = start + written.length;
    const clause = latest(start, ({ target }) => target.type === "clause");
    if (clause && addressesAt(text, end).addresses.length > 0) yield { start, end, target: clause.target };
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
