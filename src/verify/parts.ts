import { matchAt } from "../citations/lists.ts";
import type { Verdict } from "../library/verdict.ts";
import { foldLabels, partsNamed, partsNear } from "../model/addresses.ts";
import { plainText } from "../model/wording.ts";
import type { CitedText } from "./texts.ts";

const KANA = "[イロハニホヘトチリヌルヲ](?![ァ-ヶー])";
const NOTE = String.raw`(?:\(注 ?\d{0,2}\)|注(?![\p{sc=Han}ぐ])(?:書き?)?)(?:の? ?\d{1,2}(?![\d年月日%円万]))?`;
const LABEL = String.raw`(?:\(\d{1,2}\)|\(${KANA}\)|${KANA}|${NOTE}|[①-⑳⑴-⒇])`;
const ADDRESS = `${LABEL}(?:[ の]?${LABEL}){0,3}`;
const FIRST = new RegExp(`[ の]?(${ADDRESS})`, "uy");
const NEXT = new RegExp(`(?:[、,・~]|及び|および|から|又は|ないし|[とや])(${ADDRESS})(?:まで)?`, "uy");
// Only these shapes tell a paragraph of a decision or a guideline from any other number.
const NUMBERED = new RegExp(
  String.raw`[ の]?((?:第\d{1,2}[ の]\d{1,2}(?![\d\p{sc=Han}つ])|\d{1,2}(?=\(\d{1,2}\)))(?:${ADDRESS})?)`,
  "uy",
);
export const MOST_LISTED = 50;
const NEAREST = 4;

/** The parts that are listed from an offset on, such as (1)イ、ロ及び(3), each in full, and where the list ends. */
export function addressesAt(text: string, at: number): { addresses: string[]; end: number } {
  const addresses: string[] = [];
  let end = at;
  for (
    let found = matchAt(FIRST, text, end);
    found && addresses.length < MOST_LISTED;
    found = matchAt(NEXT, text, end)
  ) {
    const address = foldLabels(found[1] as string).trim();
    // A later イ stays under the item of the one before.
    const outer = /^[ァ-ン]/.test(address) ? /^\(\d+\)/.exec(addresses.at(-1) ?? "")?.[0] : undefined;
    addresses.push((outer ?? "") + address);
    end += found[0].length;
  }
  return { addresses, end };
}

/** The part that follows a decision or a guideline: 4(2)イ(ロ), 第1の2. */
export function numberedAddressAt(text: string, at: number): ReturnType<typeof addressesAt> {
  const [written = "", address] = matchAt(NUMBERED, text, at) ?? [];
  return { addresses: address ? [address] : [], end: at + written.length };
}

/** What a part adds to the verdict on a document that was found. */
export function verdictOnPart(citation: string, address: string, source: CitedText): Partial<Verdict> {
  const { parts, content } = source;
  // People write ① for (1), which is easier to type than to tell apart.
  const spellings = [address, address.replace(/[①-⑳]/g, (mark) => `(${mark.normalize("NFKC")})`)];
  const [part, ...others] = [...new Set(spellings)].flatMap((each) => partsNamed(parts, each));
  if (part) return others.length === 0 ? { address: part.name } : {};
  // A label can stand within a sentence or a table, where it is no address. It must lie in the part above it.
  const [, outer = "", last = address] = /^(.+?)[ の]?(\(.{1,2}\)|[ァ-ン①-⑳]|注 ?の?\d*)$/.exec(address) ?? [];
  const [above] = outer ? partsNamed(parts, outer) : [];
  const text = foldLabels(plainText(content.blocks.slice(above?.start, above?.end)));
  const stands = (label: string): boolean =>
    new RegExp(
      `(?:^|[\\s|、。])${RegExp.escape(label.replace(/[\sの]/g, ""))}(?![ァ-ヶー]|の[\\p{sc=Han}])`,
      "mu",
    ).test(text);
  if (stands(last) && (!outer || above || stands(outer))) return {};
  if (source.isPartial)
    return {
      status: "not_loaded",
      note: `${citation} はありますが、${address} は取得できていない部分にある可能性があります`,
    };
  const nearest = [citation, ...partsNear(parts, address, NEAREST - 1).map(({ name }) => citation + name)];
  return { status: "not_found", nearest, note: `${citation} はありますが、その中に ${address} はありません` };
}
