import { type Aligned, aligned } from "../support/align.ts";
import type { Block, Content } from "./document.ts";

/**
 * Carries a better reading of the current page over to an earlier wording, whose own page is gone and cannot be read
 * again. Otherwise our corrections would show in its history as amendments by the site.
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
  const places = alignedBlocks(misread, earlier).flatMap(({ isSame, before, after }) =>
    misread.slice(...before).map((_, n) => (isSame ? after[0] + n : undefined)),
  );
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
  return alignedBlocks(from, to).flatMap(({ isSame, before: [start, end], after }) => {
    if (isSame) return [];
    const replacement = to.slice(...after);
    // Neighbouring blocks that were each corrected stand alone, so that an amendment of one does not hold back the rest.
    return end - start === replacement.length
      ? replacement.map((block, n) => ({ start: start + n, length: 1, replacement: [block] }))
      : { start, length: end - start, replacement };
  });
}

function alignedBlocks(before: Block[], after: Block[]): Aligned[] {
  return aligned(before.map(lookOf), after.map(lookOf)) ?? [];
}

function lookOf(block: Block): string {
  return JSON.stringify([block.type === "table" ? block.rows : block.text, block.images]);
}
