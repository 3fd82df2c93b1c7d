import { numeralValue } from "../japanese/numerals.ts";
import type { Numbering } from "../model/book.ts";
import { CITED_BRANCH, hasForm } from "../sources/nta/circulars/clause-number.ts";
import { matchAt } from "./lists.ts";

/** A clause number in the Agency's spelling, and the length that it has in the text. */
export interface Spelling {
  written: string;
  length: number;
}

const KANJI = "[〇一二三四五六七八九十百]";
const COUNT = String.raw`(?:\d{1,3}(?!\d)|${KANJI}{1,5}(?!${KANJI}))`;
// Numerals also begin words and amounts: 一覧, 二つ, 1株.
const NO_WORD = String.raw`(?!(?![共項条参及又])[\p{sc=Han}ァ-ヶつ])`;
const BRANCHED = `${COUNT}(?: ?${CITED_BRANCH}|の(?!一(?!${KANJI}))${KANJI}{1,3}${NO_WORD}){0,4}`;
const AMOUNT_OR_MORE = String.raw`[月円%つ]|年(?![末金税])|[-.]\d`;
/** Where a clause number ends. It is read whole or not at all, and a number that a counter follows is an amount. */
export const NUMBER_END = String.raw`(?!${AMOUNT_OR_MORE}|共-\d|(?<!-\d+)[件日人万年])`;
// A respelled number also looks like a ratio, or like the date of a letter: 1.5倍, 9.2.3付.
const END = String.raw`${NUMBER_END}(?![倍割付直課]|の\d+[-.]\d|共-)`;
const sticky = (form: string): RegExp => new RegExp(form + END, "uy");

const JOINT = String.raw`(?:共|\(共\))`;
const HYPHENATED = sticky(
  String.raw`${BRANCHED}(?:[・~]${BRANCHED})?(?:${JOINT}|\(${COUNT}\))?(?:[-ー─]${BRANCHED}){1,2}`,
);
const DOTTED = sticky(String.raw`${BRANCHED}([._])${BRANCHED}(?:\1${BRANCHED})?`);

/** Other ways to write each numbering, with what makes the Agency's of them. */
const VARIANTS: Record<Numbering, [pattern: RegExp, marks?: RegExp, mark?: string][]> = {
  section: [[HYPHENATED], [DOTTED], [sticky(`${BRANCHED}・${BRANCHED}・${BRANCHED}`), /・/g, "-"]],
  article: [
    [sticky(`${BRANCHED}[、､,]${BRANCHED}-${BRANCHED}`), /[、､,]/, "・"],
    [sticky(`${BRANCHED}[、､,.]${BRANCHED}${JOINT}-${BRANCHED}`), /[、､,.]/, "・"],
    [sticky(`${BRANCHED}-${BRANCHED}${JOINT}-${BRANCHED}`), /-/, "~"],
    [HYPHENATED],
    [DOTTED],
  ],
  running: [[HYPHENATED], [DOTTED], [sticky(`第?${COUNT}(?:[の-]${COUNT})?${NO_WORD}[項条]?`), /の/, "-"]],
  restarting: [[HYPHENATED], [DOTTED]],
  stamp: [],
  chapter: [[HYPHENATED], [DOTTED]],
  liquor: [],
};

/** A number as people respell it: 九-二-三二, 9.2.32, 36、37共-1, 23-35共-6, 第178項. */
export function variantAt(text: string, at: number, numbering: Numbering): Spelling | undefined {
  let longest: Spelling | undefined;
  for (const [pattern, marks, mark = ""] of VARIANTS[numbering]) {
    const typed = matchAt(pattern, text, at)?.[0];
    if (!typed || typed.length <= (longest?.length ?? 0)) continue;
    const written = (marks ? typed.replace(marks, mark) : typed)
      .replace(/[〇一二三四五六七八九十百]+/g, (numeral) => String(numeralValue(numeral)))
      .replace(/[._ー─]/g, "-")
      .replace(/[第項条 ]/g, "");
    // Only neighbouring articles share a clause, as in 74・75-1. Other numbers are two items of a list.
    const [, first, second] = /^(\d+)・(\d+)-/.exec(written) ?? [];
    if (numbering === "article" && first && Number(second) !== Number(first) + 1) continue;
    if (hasForm(written, numbering)) longest = { written, length: typed.length };
  }
  return longest;
}

const BRANCH_FOLLOWS = new RegExp(CITED_BRANCH + NO_WORD, "uy");

/** Whether a number that ends at `at` goes on with a branch. */
export function branchesAt(text: string, at: number): boolean {
  return matchAt(BRANCH_FOLLOWS, text, at) !== null;
}

const UNREADABLE = new RegExp(
  String.raw`(?!(?:19|20)\d\d|0\d)第?(?:\d{1,6}(?!\d)|${KANJI}{1,5}(?=[-.章節条]))(?:[-._の共編章節款条号第]{1,3}${COUNT}){0,8}` +
    `(?:[編章節款項条]|号(?:文書)?)?(?!${AMOUNT_OR_MORE}|[倍割件日人万])`,
  "y",
);

/** Whatever else is meant as a number after a book's name. */
export function unreadableAt(text: string, at: number): string | undefined {
  const typed = matchAt(UNREADABLE, text, at)?.[0];
  // 法基通の3要件 counts something.
  return typed && text.charAt(at - 1) === "の" && /^\d+$/.test(typed) ? undefined : typed;
}
