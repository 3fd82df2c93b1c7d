import { fold, foldCited } from "../japanese/fold.ts";
import { numeralValue } from "../japanese/numerals.ts";

const OMISSION =
  /[(（〔[]?(?:中略|前略|後略|以下略)[)）〕\]]?|[(（〔[]省?略[)）〕\]]|[…‥⋯]+|・{3,}|\.{3,}|(?<![\d)円年月日%])[~〜～](?!\d)/;
// What a writer adds within a quotation: (下線は筆者), 〔筆者注: …〕.
const WRITERS_MARK =
  /[(（〔[【](?:[^()（）〔〕[\]]{0,12}(?:筆者|引用者|当事務所|当方)[^()（）〔〕[\]]{0,80}|(?:下線|傍点|太字|強調)[^()（）]{0,8}|原文ママ|ママ)[)）〕\]】]/g;
// Statutes write amounts in kanji, and people quote them in digits.
const NUMERAL =
  /(?:[〇一二三四五六七八九十百千]+|\d+千)(?:[万億](?:[一二三四五六七八九十百千]+|\d+千?)?)*|\d+(?:[万億](?:\d+千?)?)+/g;
// A clause is often pasted with its number, which we keep apart from its text.
const OWN_NUMBER = /^[\d０-９]{1,4}[\d０-９の・~～共]{0,20}(?:[-－‐][\d０-９の]{1,12}){1,2}\s/;

const TITLES = /《[^《》]*》|≪[^≪≫]*≫|\(\([^()]*\)\)/g;
const DEFINITIONS = /\(以下[^()。]*(?:という|同じ)。\)/g;
const LEFT_OUT = [TITLES, DEFINITIONS, new RegExp(`${TITLES.source}|${DEFINITIONS.source}`, "g")];
// Tables and item numbers put digits side by side, so a digit before it counts only against an amount.
const AMOUNT = /^(?:0|[\d.]+(?:[万億千円%割年月日泊人名歳倍回件個台戸室棟階週時分点株口ア-ン]|[か箇]月|平方|m))/;
const SHORTEST_COPY = 6;
const SHORTEST_ATTRIBUTED_COPY = 3;
const SHORTEST_NEAR_COPY = 20;
const RUN = 8;
const LEAST_COPIED = 0.75;
// A full stop in parentheses ends no sentence.
const SENTENCE = /(?:[(（][^()（）\n]{0,200}[)）]|[^。\n]|。(?=[)）])){1,400}。?/g;

/** A text as quotations are compared: width, spacing, line breaks and the kind of bracket do not count. */
export function comparable(text: string): string {
  return fold(foldCited(text.replace(/^[ \t]{0,8}>/gm, "")))
    .replace(/[\s「」『』“”"〝〟〞‘’*|]+|\[画像: ?|\]/g, "")
    .replaceAll("パーセント", "%")
    .replaceAll("平方メートル", "m2")
    .replaceAll("立方メートル", "m3")
    .replace(/(?<!\d),|,(?!\d)/g, "、")
    .replace(/(?<=\d),(?=\d)/g, "")
    .replace(/(?<!\d)\.|\.(?!\d)/g, "。")
    .replace(/[っゃゅょ]/g, (small) => String.fromCharCode(small.charCodeAt(0) + 1))
    .replace(NUMERAL, inDigits);
}

function inDigits(numeral: string): string {
  const groups = numeral.matchAll(/([^万億]+)([万億]?)/g);
  const amountOf = (group: string): number =>
    /^\d+千$/.test(group) ? Number.parseInt(group, 10) * 1e3 : numeralValue(group);
  return String(
    groups.reduce((sum, [, group = "", unit]) => sum + amountOf(group) * (unit === "億" ? 1e8 : unit ? 1e4 : 1), 0),
  );
}

/** The comparable pieces of a quotation, between its marks of omission. */
export function piecesOf(quotation: string): string[] {
  return quotation
    .replace(OWN_NUMBER, "")
    .replace(WRITERS_MARK, "")
    .split(OMISSION)
    .map((piece) => comparable(piece).replace(/^[、。]|[、。]$/g, ""))
    .filter(Boolean);
}

/** Whether the pieces stand in a comparable text, in order. Titles and definitions may be left out, exceptions not. */
export function standsIn(pieces: string[], text: string): boolean {
  const holds = (haystack: string): boolean => {
    let at = 0;
    return pieces.every((piece) => {
      at = indexOfWhole(haystack, piece, at);
      if (at < 0) return false;
      at += piece.length;
      return true;
    });
  };
  return holds(text) || LEFT_OUT.some((marks) => holds(text.replace(marks, "")));
}

/** Whether the pieces are a passage of a comparable text, particles aside, but for a number. */
export function changesNumber(pieces: string[], text: string, isAttributed = false): boolean {
  const bare = (each: string): string => each.replace(/[のがはをにで、]/g, "");
  const masked = (each: string): string => bare(each).replace(/\d+(?:\.\d+)?/g, "#");
  const outline = pieces.map(masked);
  // A few characters round a number, as in 3泊4日, are a fact of the writer's and no copy.
  const shortest = isAttributed ? SHORTEST_ATTRIBUTED_COPY : SHORTEST_COPY;
  if (!outline.join("").includes("#") || outline.join("").replaceAll("#", "").length < shortest) return false;
  return standsIn(outline, masked(text)) && !standsIn(pieces.map(bare), bare(text));
}

/** Whether nearly all of a long quotation runs through one stretch of a comparable text, as a copy with a slip does. */
export function isNearCopy(pieces: string[], text: string): boolean {
  return pieces.join("").length >= SHORTEST_NEAR_COPY && copiedShare(pieces, text) >= LEAST_COPIED;
}

/** How much of a quotation lies in long runs that a comparable text has too. */
export function copiedShare(pieces: string[], text: string): number {
  const joined = pieces.join("");
  const copied = new Set<number>();
  for (let at = 0; at + RUN <= joined.length; at++)
    if (text.includes(joined.slice(at, at + RUN))) for (let each = at; each < at + RUN; each++) copied.add(each);
  return copied.size / Math.max(1, joined.length);
}

// Neither 0万円 nor 以上10 stands in 以上100万円.
function indexOfWhole(text: string, piece: string, from: number): number {
  const isAmount = AMOUNT.test(piece);
  const endsInDigit = /\d/.test(piece.slice(-1));
  const cutsNumber = (at: number): boolean =>
    (isAmount && /\d\.?$/.test(text.slice(Math.max(0, at - 2), at))) ||
    (endsInDigit && /\d/.test(text.charAt(at + piece.length)));
  let at = text.indexOf(piece, from);
  while (at >= 0 && cutsNumber(at)) at = text.indexOf(piece, at + 1);
  return at;
}

/** The sentence of a text that shares the most pairs of characters with a quotation. */
export function closestSentence(pieces: string[], text: string): string | undefined {
  const joined = pieces.join("");
  const pairAt = (within: string, at: number): number => (within.charCodeAt(at) << 15) ^ within.charCodeAt(at + 1);
  // Each pair, with the last sentence in which it was counted.
  const countedIn = new Map<number, number>();
  for (let at = 0; at < joined.length - 1; at++) countedIn.set(pairAt(joined, at), -1);
  let best: { sentence: string; score: number } | undefined;
  for (const [index, sentence] of (text.match(SENTENCE) ?? []).entries()) {
    let shared = 0;
    for (let at = 0; at < sentence.length - 1; at++) {
      const pair = pairAt(sentence, at);
      if ((countedIn.get(pair) ?? index) === index) continue;
      countedIn.set(pair, index);
      shared++;
    }
    const score = shared / (1 + sentence.length / 2_000);
    if (!best || score > best.score) best = { sentence, score };
  }
  return best?.sentence;
}
