import { foldWidth } from "../japanese/fold.ts";
import { isAddress } from "../model/addresses.ts";
import { sectionTyped } from "../model/sections.ts";
import { KINDS, kindNamed } from "../sources/index.ts";
import { documentCitationsIn } from "./documents.ts";

// After a number, only a label that cannot be more of the number: 9-2-32(1)イ, No.1120 注2. 付表7(1) is one name, and
// 36-38ノ2 one number.
const AFTER_NUMBER = /(?<=\d)(?<!表\d+)(?![ノﾉ][\d一二三四五六七八九十])\s*の?\s*(?=[(注ァ-ンｦ-ﾝ①-⒇])/g;
// After an id that is a path or a date, any label: hojin/010601 3-8.
const AFTER_ID = /(?<=(?:\/[\w.-]*|\d{6}[\w-]*|No\.? ?[\d-]+))(?:\s+|の|(?=[第別]))/gi;

// After a clause and a space, a number is an item: 相基通42-11 2 is not 42-112.
const AFTER_CLAUSE = /(?<=通\D{0,12}(?:\d[-\dの・~共]*(?<=\d)|前文|附則|一覧表|表\d+\(\d\)))\s+(?=\d)/g;

/** A citation without the address that ends it, and that address. A title may stand on either side of it. */
export function splitAddress(citation: string): { whole: string; address?: string } {
  const plain = citation
    .trim()
    .replace(/[。、]$/, "")
    .replace(/^[「『(（](.*)[」』)）]$/, "$1");
  const text = plain.replace(/(?<=[\w０-９)）ァ-ン]\s?)(?:「[^「」]*」|《[^《》]*》)/g, " ").trim();
  const folded = foldWidth(text);
  // A name such as 裁決事例集No.58 1頁 ends in what looks like a label, and a section's name does not look like one.
  const [named, other] = documentCitationsIn(folded).sort((a, b) => a.start - b.start || b.end - a.end);
  if (named && kindNamed(named.kind).names && (other?.start ?? 0) < named.end) {
    const rest = folded
      .slice(named.end)
      .replace(/\(https?:.*|^[\s)の、]+/g, "")
      .trim();
    return rest ? { whole: text.slice(0, named.end), address: rest } : { whole: citation };
  }
  const [, word = "", after] = /^(\S+)\s+(.+)$/.exec(folded) ?? [];
  if (after && KINDS.some((kind) => sectionTyped(kind, after) && (kind.bareId?.(word) || word.includes("://"))))
    return { whole: word, address: after };
  const cuts = [AFTER_NUMBER, AFTER_ID, AFTER_CLAUSE]
    .flatMap((after) => [...folded.matchAll(after)])
    .sort((a, b) => a.index - b.index);
  for (const { index, 0: gap } of cuts) {
    const address = folded.slice(index + gap.length).trim();
    // A mistyped number is looked for too, so that it fails and does not pass for a title.
    if (isAddress(address) || (gap.includes(" ") && /^[\d(][ -~]*$/.test(address)))
      return { whole: text.slice(0, index), address };
  }
  return { whole: citation };
}
