import { sumOf } from "../support/arrays.ts";

const COUNTED = ["added", "amended", "unchanged", "restored", "withdrawn", "missing", "failed"] as const;

/** `missing` and `failed` count pages, and the others documents. */
export type Counts = Record<(typeof COUNTED)[number], number>;

export function noCounts(): Counts {
  return { added: 0, amended: 0, unchanged: 0, restored: 0, withdrawn: 0, missing: 0, failed: 0 };
}

export function totalOf(all: Counts[]): Counts {
  const total = noCounts();
  for (const name of COUNTED) total[name] = sumOf(all, (counts) => counts[name]);
  return total;
}
