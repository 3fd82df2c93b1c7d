import { diffArrays } from "diff";
import { aligned } from "../support/align.ts";

/** Neighbouring sentences that changed, whole and character by character. */
export interface Hunk {
  before: string;
  after: string;
  parts: { op: "same" | "removed" | "added"; text: string }[];
}

const MOST_EDITS = 1_000;
// A number changes as a whole: 1,000 to 1,600 is not 0 to 6.
const TOKEN = /[\d０-９]+(?:[,.，．][\d０-９]+)*|./gsu;

/** Japanese has no spaces to diff words by, so sentences are aligned first and then compared by character. */
export function diffTexts(before: string, after: string): Hunk[] {
  const from = sentencesOf(before);
  const to = sentencesOf(after);
  const stretches = aligned(from.map(bare), to.map(bare), MOST_EDITS);
  if (!stretches) return [hunkOf(before, after)];
  return stretches
    .filter(({ isSame }) => !isSame)
    .map((each): [string, string] => [from.slice(...each.before).join(""), to.slice(...each.after).join("")])
    .filter(([old, current]) => bare(old) !== bare(current))
    .map(([old, current]) => hunkOf(old.trim(), current.trim()));
}

function hunkOf(before: string, after: string): Hunk {
  const changes = diffArrays(before.match(TOKEN) ?? [], after.match(TOKEN) ?? [], { maxEditLength: MOST_EDITS }) ?? [
    { value: [before], removed: true, added: false },
    { value: [after], removed: false, added: true },
  ];
  const parts: Hunk["parts"] = [];
  let gone = "";
  let come = "";
  for (const [index, { value, added, removed }] of changes.entries()) {
    const text = value.join("");
    // One character in common between two changes is chance, and would only break them up.
    const isKept = !added && !removed && (value.length > 1 || index === 0 || index === changes.length - 1);
    if (isKept) {
      parts.push({ op: "removed", text: gone }, { op: "added", text: come }, { op: "same", text });
      gone = come = "";
    } else {
      if (!added) gone += text;
      if (!removed) come += text;
    }
  }
  parts.push({ op: "removed", text: gone }, { op: "added", text: come });
  return { before, after, parts: parts.filter(({ text }) => text) };
}

function sentencesOf(text: string): string[] {
  return text.match(/[^。\n]+[。\n]*/g) ?? [];
}

function bare(sentence: string): string {
  return sentence.replace(/[\s|]/g, "");
}
