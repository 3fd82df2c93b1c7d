import { diffArrays } from "diff";
import type { Block, Content } from "./document.ts";

/**
 * An earlier wording with the corrections that turned one reading of the current page into another. Its own page is
 * gone and cannot be read again, and without them our corrections would show in its diff as the site's amendments.
 */
export function withCorrections(earlier: Content, misread: Content, corrected: Content): Content {
  const result: Record<string, unknown> = { ...earlier };
  for (const field of ["title", "issuer", "asOf", "pdfs", "missingParts"] as const)
    if (Bun.deepEquals(earlier[field], misread[field])) result[field] = corrected[field];
  return { ...(result as Content), blocks: correctedBlocks(earlier.blocks, misread.blocks, corrected.blocks) };
}

function correctedBlocks(earlier: Block[], misread: Block[], corrected: Block[]): Block[] {
  const corrections = editsBetween(misread, corrected);
  // Where the earlier wording has each misread block, if the amendment left it alone.
  const places: (number | undefined)[] = [];
  let at = 0;
  for (const { added, removed, count } of diffArrays(misread.map(lookOf), earlier.map(lookOf)))
    for (let left = count; left > 0; left--) {
      if (!added) places.push(removed ? undefined : at);
      if (!removed) at++;
    }
  // An address must lead to all of its part or to nothing, so a wording with none gains none.
  const hasAddresses = earlier.some(({ address }) => address);
  const blocks = [...earlier];
  for (const { start, length, replacement } of corrections.reverse()) {
    const first = start === misread.length ? earlier.length : places[start];
    const isIntact =
      first !== undefined && places.slice(start, start + length).every((place, n) => place === first + n);
    if (isIntact)
      blocks.splice(
        first,
        length,
        ...replacement.map((block) => (hasAddresses ? block : { ...block, address: undefined })),
      );
  }
  return blocks;
}

interface Edit {
  start: number;
  length: number;
  replacement: Block[];
}

function editsBetween(from: Block[], to: Block[]): Edit[] {
  const edits: Edit[] = [];
  let [inFrom, inTo] = [0, 0];
  for (const { added, removed, count } of diffArrays(from.map(lookOf), to.map(lookOf))) {
    const last = edits.at(-1);
    const edit = last && last.start + last.length === inFrom ? last : { start: inFrom, length: 0, replacement: [] };
    if ((added || removed) && edit !== last) edits.push(edit);
    if (removed) edit.length += count;
    if (added) edit.replacement.push(...to.slice(inTo, inTo + count));
    if (!added) inFrom += count;
    if (!removed) inTo += count;
  }
  // Neighbouring blocks that were each corrected stand alone, so that an amendment of one does not hold back the rest.
  return edits.flatMap((edit) =>
    edit.length === edit.replacement.length
      ? edit.replacement.map((block, n) => ({ start: edit.start + n, length: 1, replacement: [block] }))
      : edit,
  );
}

function lookOf(block: Block): string {
  return JSON.stringify([block.type === "table" ? block.rows : block.text, block.images]);
}
