import { partsOf } from "../model/addresses.ts";
import type { Document } from "../model/document.ts";
import { type Stretch, stretchesOf } from "../model/sections.ts";
import { kindNamed } from "../sources/index.ts";
import { sumOf } from "../support/arrays.ts";

const PASSAGE_LENGTH = 160;
// Sections that list sources and other pages. They are searched, but say little of what a document is about.
const ASIDE = /^【?(対象税目|根拠法令等|関連リンク|関連コード|QAリンク|関係法令通達|お問い合わせ先)】?$/;

/** The text of one index row. It never runs from one section into another. */
export interface Passage {
  text: string;
  section?: string;
  /** Each offset at which the address changes, and the address from there on, or "". */
  addresses: [start: number, address: string][];
}

type Line = Stretch & { address: string };

/** A document's text in runs of whole lines: at most `mostInBody` of its body, and `mostAside` of its lists of sources. */
export function passagesOf(document: Document, mostInBody: number, mostAside: number): [Passage[], Passage[]] {
  const kind = kindNamed(document.kind);
  const { blocks } = document.content;
  // A part comes after those that it lies in, so each block ends up with its innermost.
  const addresses = blocks.map(({ section = "" }) => section);
  for (const { name, start, end } of partsOf(blocks)) addresses.fill(name, start, end);
  const body: Line[] = [];
  const aside: Line[] = [];
  let lines = body;
  for (const [index, block] of blocks.entries()) {
    if (block.type === "heading" && block.level <= 2) lines = ASIDE.test(block.text) ? aside : body;
    for (const { text, section } of stretchesOf(kind, block))
      lines.push({
        text: block.images ? text.replaceAll("[画像: ", "[") : text,
        section: kind.sections.find(({ name }) => name === section)?.name,
        address: addresses[index] as string,
      });
  }
  return [grouped(body, mostInBody), grouped(aside, mostAside)];
}

function grouped(inOrder: Line[], most: number): Passage[] {
  const turnsIn = (all: Line[]): number =>
    all.filter((line, at) => at > 0 && line.section !== all[at - 1]?.section).length;
  // Each change of section costs a row. Where there are too many, the lines of a section are put together.
  const lines =
    turnsIn(inOrder) < most / 2 ? inOrder : [...Map.groupBy(inOrder, ({ section }) => section).values()].flat();
  const total = sumOf(lines, ({ text }) => text.length + 1);
  const least = Math.max(PASSAGE_LENGTH, total / Math.max(1, most - 1 - turnsIn(lines)));
  const passages: Passage[] = [];
  for (const { text, section, address } of lines) {
    const last = passages.at(-1);
    if (!last || last.text.length >= least || last.section !== section) {
      if (text) passages.push({ text, section, addresses: [[0, address]] });
      continue;
    }
    if (last.addresses.at(-1)?.[1] !== address) last.addresses.push([last.text.length + 1, address]);
    last.text += `\n${text}`;
  }
  return passages;
}

/**
 * What a title says its document is about, as a keyword would name it: the whole title and each bracketed part,
 * less the words that only announce an explanation. 医療費を支払ったとき(医療費控除) is about 医療費控除.
 */
export function topicsOf(foldedTitle: string): string[] {
  const topics = foldedTitle
    .split(/[()【】]/)
    .map((part) =>
      part
        .replace(/(とは|について|の(概要|あらまし|しくみ|仕組み|意義|範囲|取扱い|特例|制度)|制度)+$|[「」]/g, "")
        .trim(),
    )
    .filter((topic) => topic.length >= 2 && topic.length <= 24);
  return [...new Set(topics)];
}
