import { diffArrays } from "diff";

/** A stretch of two lists, as its start and end in each. */
export interface Aligned {
  isSame: boolean;
  before: [start: number, end: number];
  after: [start: number, end: number];
}

/** Two lists as stretches that are alike and stretches that differ, by turns. Undefined if that takes more edits. */
export function aligned(before: string[], after: string[], mostEdits = Infinity): Aligned[] | undefined {
  const steps = diffArrays(before, after, { maxEditLength: mostEdits });
  const stretches: Aligned[] = [];
  for (const { added, removed, count } of steps ?? []) {
    const isSame = !added && !removed;
    const last = stretches.at(-1);
    const [from, to] = [last?.before[1] ?? 0, last?.after[1] ?? 0];
    const stretch: Aligned = last && !last.isSame && !isSame ? last : { isSame, before: [from, from], after: [to, to] };
    if (stretch !== last) stretches.push(stretch);
    if (!added) stretch.before[1] += count;
    if (!removed) stretch.after[1] += count;
  }
  return steps && stretches;
}
