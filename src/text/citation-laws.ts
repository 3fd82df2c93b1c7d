/** A provision of a statute. Later parts are absent where the citation stops short of them. */
export interface Provision {
  article?: string;
  paragraph?: number;
  item?: number | string;
  /** A 別表, 附則 or 通則, as written. */
  appendix?: string;
}

const NUMERAL = "[一二三四五六七八九十百千]{1,8}";
const COUNT = String.raw`(?:\d{1,4}(?!\d)|${NUMERAL})`;
const BRANCHES = String.raw`((?:の(?:\d{1,3}(?![\dつ年月人倍割%円]|分の)|${NUMERAL}(?=第|の[一二三四五六七八九十]|[^\p{sc=Han}つ]|$))){0,3})`;
const ARTICLE = new RegExp(`第? ?(${COUNT}) ?条${BRANCHES}`, "uy");
const BARE_ARTICLE = new RegExp(String.raw`(\d{1,4})${BRANCHES}(?![\d年月日%円件倍号項章節課直]|[-.,]\d|改正)`, "uy");
const PARAGRAPH = new RegExp(` ?(?:第? ?(${COUNT}) ?項|([①-⑳])[①-⑳]*)`, "y");
const ITEM = new RegExp(` ?第? ?(${COUNT}) ?号${BRANCHES}`, "uy");
const BARE_ITEM = new RegExp(`(${NUMERAL})${BRANCHES}(?![\\p{sc=Han}つ])`, "uy");
const APPENDIX =
  /(?:別表|附則|通則|課税物件表)[^、,。\n《「」ぁ-ねは-ん]{0,40}?(?=[、,。\n《「」ぁ-ねは-ん]|\(?[^(]*\)|$)(?:の適用に関する通則[^、,。\nぁ-ん]{0,8})?/y;
const SUB_ITEM = /[イロハニホヘトチリヌルヲワカヨ](?![ァ-ヶー])/y;

/**
 * Reads one provision at `at`. `previous` is the provision that a bare 第N項 or 第N号 continues, and
 * `bare` allows the Agency's short style, 36①二.
 */
export function provisionAt(
  text: string,
  at: number,
  bare: boolean,
  previous?: Provision,
): { provision: Provision; end: number; bare: boolean } | undefined {
  let end = at;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = end;
    const match = pattern.exec(text);
    if (match) end = pattern.lastIndex;
    return match;
  };
  const appendix = take(APPENDIX)?.[0];
  if (appendix) return { provision: { appendix: appendix.trim() }, end, bare };
  const full = take(ARTICLE);
  const article = full ?? (bare ? take(BARE_ARTICLE) : null);
  const paragraph = take(PARAGRAPH);
  const item = take(ITEM) ?? ((article && !full) || paragraph?.[2] ? take(BARE_ITEM) : null);
  if (end === at) return undefined;
  if (item) take(SUB_ITEM);
  // The articles after 附則 are its own, not the act's.
  if (previous?.appendix && (!article || previous.appendix.startsWith("附則"))) {
    return {
      provision: { appendix: `${/^\D+?(?=第?\d|$)/.exec(previous.appendix)?.[0] ?? ""}${text.slice(at, end)}` },
      end,
      bare,
    };
  }
  const provision: Provision = article ? { article: branched(article) } : { article: previous?.article };
  if (paragraph) provision.paragraph = paragraph[2] ? paragraph[2].charCodeAt(0) - 0x245f : count(paragraph[1] ?? "");
  else if (!article && previous?.paragraph) provision.paragraph = previous.paragraph;
  if (item) provision.item = item[2] ? branched(item) : count(item[1] ?? "");
  return { provision, end, bare: article ? !full : bare };
}

function branched(match: RegExpExecArray): string {
  return `${match[1]}${match[2]}`.split("の").map(count).join("の");
}

function count(numeral: string): number {
  if (/^\d/.test(numeral)) return Number(numeral);
  let total = 0;
  let digits = 0;
  for (const char of numeral) {
    const power = "十百千".indexOf(char);
    if (power >= 0) total += (digits || 1) * 10 ** (power + 1);
    digits = power >= 0 ? 0 : digits * 10 + "一二三四五六七八九".indexOf(char) + 1;
  }
  return total + digits;
}
