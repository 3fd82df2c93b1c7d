const DASHES = "‐‑‒–—―−";
const pairs = (from: string, to: string): [string, string][] => [...from].map((char, i) => [char, to[i] ?? to]);

const MARKS = new Map([...pairs(DASHES, "-"), ...pairs("〜･\u3000\u00a0\u2002\u2003", "~・    ")]);
const WIDE = /[！-～‐‑‒–—―−〜･\u3000\u00a0\u2002\u2003]/g;

/** Full-width ASCII, dashes and spaces to plain ones. Keeps case, and keeps every offset. */
export function foldWidth(text: string): string {
  return text.replace(WIDE, (char) => MARKS.get(char) ?? String.fromCharCode(char.charCodeAt(0) - 0xfee0));
}

/** `foldWidth` without the spaces, which pages put anywhere. */
export function foldWidthAndSpaces(text: string): string {
  return foldWidth(text).replace(/\s/g, "");
}

// Forms of one character that never tell two words apart.
const SAME_CHARACTER = new Map([
  ...pairs(DASHES, "-"),
  ...pairs("〜ァィゥェォヮヵヶヰヱ", "~アイウエオワカケイエ"),
  ...pairs("附塡剝頰髙﨑邊邉齋齊澤濱", "付填剥頬高崎辺辺斎斉沢浜"),
]);
/** A pattern for one invisible character: a soft hyphen, a zero-width or direction mark, or a variation selector. */
export const INVISIBLE = String.raw`[\u00ad\u200b-\u200f\u2060\ufeff]|[\ufe00-\ufe0f]|\udb40[\udd00-\uddef]`;
const VARIANT = new RegExp(`[${[...SAME_CHARACTER.keys()].join("")}]|${INVISIBLE}`, "g");

/**
 * The form in which text is indexed and keywords are compared. It maps characters without regard to their
 * neighbours, so that a literal substring is always still a substring. Spellings that depend on context
 * are expanded on the query's side, in spelling.ts.
 */
export function fold(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(VARIANT, (char) => SAME_CHARACTER.get(char) ?? "");
}

const HAS_OTHER_FORMS = new RegExp(
  `[^\\u4e00-\\u9fffぁ-ん]|[${[...SAME_CHARACTER.values()].join("").replace(/[-~]/g, "")}]`,
);

/** Whether a folded word can only have come from text that is written just so. */
export function isWrittenOneWay(folded: string): boolean {
  return !HAS_OTHER_FORMS.test(folded);
}

const SHRINKS = new RegExp(`[\\p{M}ﾞﾟ]|${INVISIBLE}`, "u");

/** Equal lengths are not enough: ｶﾞ shrinks by as much as ㎡ grows. */
export function keepsOffsets(text: string, folded: string): boolean {
  return text.length === folded.length && !SHRINKS.test(text);
}

/** For each offset of `fold(text)`, at least as far as `upTo`, the offset in `text` that it came from. */
export function foldOrigins(text: string, upTo: number): number[] {
  const origins: number[] = [];
  for (const { 0: cluster, index } of text.matchAll(/.[\p{M}ﾞﾟ]*/gsu)) {
    const code = cluster.charCodeAt(0);
    const isPlain = cluster.length === 1 && ((code >= 0x4e00 && code <= 0x9fff) || (code >= 0x3041 && code <= 0x3096));
    for (let left = isPlain ? 1 : fold(cluster).length; left > 0; left--) origins.push(index);
    if ((origins[upTo] ?? 0) > (origins[upTo - 1] ?? 0)) break;
  }
  return origins;
}

/** Removes what a terminal would obey or that reorders text: control characters but for line ends, and bidi marks. */
export function withoutControls(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** Width folding that also reads the long-vowel marks and rules that get typed for a hyphen. Keeps offsets. */
export function foldNumbers(text: string): string {
  return foldWidth(text).replace(/(?<=[\d共)])[ーｰ─](?=\d)/g, "-");
}

// PDFs paste radicals in place of the kanji that look the same. NFKC knows all but those of the supplement.
const LOOK_ALIKES = /[\u2e80-\u2fd5\uf900-\ufaff]/g;
const SUPPLEMENTARY_RADICALS: Record<string, string> = {
  "\u2ea0": "民",
  "\u2ec4": "西",
  "\u2ed1": "長",
  "\u2edd": "食",
};

/** `foldNumbers` for text that cites, which is typed and pasted more freely than the Agency prints. Keeps offsets. */
export function foldCited(text: string): string {
  return foldNumbers(text)
    .replace(LOOK_ALIKES, (char) => {
      const plain = SUPPLEMENTARY_RADICALS[char] ?? char.normalize("NFKC");
      return plain.length === 1 ? plain : char;
    })
    .replace(/[ノﾉ之](?<=[\d一二三四五六七八九十百千][条号]?.)(?=[\d一二三四五六七八九十])/g, "の")
    .replace(/-(?<=[ァ-ヶ]{2}-)(?=[ァ-ヶ])/g, "ー");
}
