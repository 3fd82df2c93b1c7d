import type { Document } from "../model/document.ts";
import { blockLines } from "../model/wording.ts";
import { sumOf } from "../support/arrays.ts";

const PASSAGE_LENGTH = 160;
// Sections that list sources and other pages. They are searched, but say little of what a document is about.
const ASIDE = /^【?(対象税目|根拠法令等|関連リンク|関連コード|QAリンク|関係法令通達|お問い合わせ先)】?$/;

/** A document's text in runs of whole lines: at most `mostInBody` of its body, and `mostAside` of its lists of sources. */
export function passagesOf({ content }: Document, mostInBody: number, mostAside: number): [string[], string[]] {
  const body: string[] = [];
  const aside: string[] = [];
  let lines = body;
  for (const block of content.blocks) {
    if (block.type === "heading" && block.level <= 2) lines = ASIDE.test(block.text) ? aside : body;
    for (const line of blockLines(block)) lines.push(block.images ? line.replaceAll("[画像: ", "[") : line);
  }
  return [grouped(body, mostInBody), grouped(aside, mostAside)];
}

function grouped(lines: string[], most: number): string[] {
  const total = sumOf(lines, (line) => line.length + 1);
  const least = Math.max(PASSAGE_LENGTH, total / (most - 1));
  const passages: string[] = [];
  let current = "";
  for (const line of lines) {
    current += current ? `\n${line}` : line;
    if (current.length < least) continue;
    passages.push(current);
    current = "";
  }
  if (current) passages.push(current);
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
