import { names } from "../citations/abbreviations.ts";
import { foldNumbers, INVISIBLE } from "../japanese/fold.ts";
import { firstIndexWhere } from "../support/bisect.ts";

/** A draft with its layout taken out, and the way back. */
export interface Unwrapped {
  /** Width-folded. */
  text: string;
  /** The offset in the draft of an offset in `text`. */
  originOf(at: number): number;
}

const BREAK = String.raw` {0,4}\n[ >]{0,12}`;
const EMPHASIS = String.raw`</?(?:[ubi]|em|strong|mark|ins|su[bp]|span)>|<br ?/?>|\*{2,3}|(?<!^ {0,8})\*|__|\x60|\\(?=[-.()[\]])`;
// A line may break anywhere in a number, but a new line may also begin with a list mark, a year or an amount.
const BREAK_IN_NUMBER = [
  String.raw`(?<=[\d共)]-|-\d{1,4}の|\d[・~]|[Nn][Oo]\.)${BREAK}(?=\d)`,
  String.raw`(?<=[\d共])${BREAK}(?=[-の]\d|共-)`,
  String.raw`(?<=[-.通達]\d{1,3})${BREAK}(?=\d{1,3}(?:の\d{1,2})?(?:[にはでをがと]|の\D))`,
  String.raw`(?<=[通達] ?[\d・~]{1,8})${BREAK}(?=[\d・~共]{1,8}-\d)`,
  String.raw`(?<=[Nn][Oo]?)${BREAK}(?=[Oo]?\. ?\d)`,
].join("|");
// Text copied from a PDF: 法基通 9 - 2 - 32.
const SPACE_IN_NUMBER = String.raw`(?<=[通達] ?\d{1,3}(?: - \d{1,3}){0,2}) (?=- \d)|(?<=[通達] ?(?:\d{1,3} - ){0,2}\d{1,3} -) (?=\d)`;
const LAYOUT = new RegExp(
  `${BREAK_IN_NUMBER}|${EMPHASIS}|${INVISIBLE}|(?= [-\\d])(?:${SPACE_IN_NUMBER})|(${BREAK})`,
  "gm",
);

const NAMES = [...names()]
  .flatMap(([name, { entry }]) => (entry.source_mcp_hint === "houki-nta" ? name : []))
  .concat("タックスアンサー");
const PAIRS_IN_NAMES = new Set(NAMES.flatMap((name) => Array.from(name.slice(1), (_, at) => name.slice(at, at + 2))));

/** Takes out Markdown's emphasis, invisible characters, and line breaks that fall inside a citation. */
export function unwrap(draft: string): Unwrapped {
  const folded = foldNumbers(draft);
  const cuts = [{ at: 0, removed: 0 }];
  let removed = 0;
  const text = folded.replace(LAYOUT, (match: string, lineBreak: string | undefined, index: number) => {
    if (lineBreak && !splitsName(folded, index, index + match.length)) return match;
    cuts.push({ at: index - removed, removed: removed + match.length });
    removed += match.length;
    return "";
  });
  return {
    text,
    originOf: (at) =>
      at + (cuts[firstIndexWhere(cuts.length, (index) => (cuts[index]?.at ?? 0) > at) - 1]?.removed ?? 0),
  };
}

/** Whether the text before and after a line break join into the name of a circular or of タックスアンサー. */
function splitsName(text: string, start: number, end: number): boolean {
  if (!PAIRS_IN_NAMES.has(text.charAt(start - 1) + text.charAt(end))) return false;
  const [before, after] = [text.slice(Math.max(0, start - 40), start), text.slice(end, end + 40)];
  return NAMES.some((name) => {
    const at = (before + after).indexOf(name, Math.max(0, before.length - name.length + 1));
    return at >= 0 && at < before.length;
  });
}
