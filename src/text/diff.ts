import { diffArrays, diffChars } from "diff";

/** Neighbouring sentences that changed, whole and character by character. */
export interface Hunk {
  before: string;
  after: string;
  parts: { op: "same" | "removed" | "added"; text: string }[];
}

const MOST_EDITS = 1_000;

/** Japanese has no spaces to diff words by, so sentences are aligned first and then compared by character. */
export function diffTexts(before: string, after: string): Hunk[] {
  const [from, to] = [sentencesOf(before), sentencesOf(after)];
  const aligned = diffArrays(from.map(bare), to.map(bare), { maxEditLength: MOST_EDITS });
  if (!aligned) return [hunkOf(before, after)];
  const pairs: [string, string][] = [];
  let [fromAt, toAt, isOpen] = [0, 0, false];
  for (const { added, removed, count } of aligned) {
    const gone = added ? [] : from.slice(fromAt, fromAt + count);
    const come = removed ? [] : to.slice(toAt, toAt + count);
    fromAt += gone.length;
    toAt += come.length;
    if (added || removed) {
      const [old, current] = (isOpen && pairs.pop()) || ["", ""];
      pairs.push([old + gone.join(""), current + come.join("")]);
    }
    isOpen = added || removed;
  }
  return pairs
    .filter(([old, current]) => bare(old) !== bare(current))
    .map(([old, current]) => hunkOf(old.trim(), current.trim()));
}

function hunkOf(before: string, after: string): Hunk {
  const changes = diffChars(before, after, { maxEditLength: MOST_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  const parts = changes.map(
    ({ value, added, removed }) => ({ op: added ? "added" : removed ? "removed" : "same", text: value }) as const,
  );
  return { before, after, parts: parts.filter(({ text }) => text) };
}

function sentencesOf(text: string): string[] {
  return text.match(/[^。\n]+[。\n]*/g) ?? [];
}

function bare(sentence: string): string {
  return sentence.replace(/[\s|]/g, "");
}
