import { distance } from "fastest-levenshtein";

/** The choice that a mistyped word most likely meant, if any is close. */
export function closestTo(typed: string, choices: readonly string[]): string | undefined {
  const allowed = Math.min(3, Math.floor((typed.length + 1) / 3));
  return choices
    .map((choice) => ({ choice, edits: distance(typed.toLowerCase(), choice.toLowerCase()) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((a, b) => a.edits - b.edits)[0]?.choice;
}
