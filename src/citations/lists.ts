export interface Span {
  start: number;
  end: number;
}

/** A part below an item or within a clause: イ, (2), (a), (注1). */
export const SUB_ITEM = String.raw`(?:\((?:\d{1,2}|[a-z]|注\d?)\)|[イロハニホヘトチリヌルヲワカヨタレソツネナラム](?![ァ-ヶー]))`;

export const TITLE = String.raw`《[^《》]{0,150}》|[≪«][^≪≫«»]{0,150}[≫»]|「[^「」\n。]{1,80}」|\(\([^\n]{0,150}?\)\)`;
const REMARK = String.raw`\((?:[^()\n]|\([^()\n]{0,40}\)){3,100}\)`;
const QUALIFIER = String.raw`本文|ただし書き?|[前後]段|(?:括弧|かっこ|柱)書き?|各号|まで|等|第\d{1,2}[項号]`;
const AND = "[、､,・/;]|及び|および|又は|または|並びに|ならびに|若しくは|もしくは|[とや](?=[\\d第])";
// Whatever says more of one citation, then the mark that leads to the next. Group 1 is set for a range.
const NEXT_IN_LIST = new RegExp(
  `(?:(?:の|${AND}|~|から)?${SUB_ITEM}|${QUALIFIER}| ?(?:${TITLE}|${REMARK})){0,6} ?(?:${AND}|(~|から|ないし|(?<=[①-⑳])-(?=[①-⑳]))) ?`,
  "y",
);

/** Where a list goes on after a citation that ends at `at`, if it does. */
export function nextInList(text: string, at: number): { start: number; isRange: boolean } | undefined {
  const next = matchAt(NEXT_IN_LIST, text, at);
  return next ? { start: at + next[0].length, isRange: next[1] !== undefined } : undefined;
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
