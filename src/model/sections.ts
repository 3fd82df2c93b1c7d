import type { Block } from "./document.ts";
import type { Kind } from "./kind.ts";
import { blockLines } from "./wording.ts";

/** A named part of a kind's documents, such as 当審判所の判断. Its blocks need not stand together. */
export interface Section {
  name: string;
  /** Whose words these are, where a document has several speakers. A claim is not what the document holds. */
  voice?: "finding" | "claim";
  aliases?: string[];
  /** The other sections that open with it. */
  includes?: string[];
}

/** A line, or as much of one as is in one section. */
export interface Stretch {
  text: string;
  section?: string;
}

export function voiceOf({ sections }: Kind, section: string | null | undefined): Section["voice"] {
  return sections.find(({ name }) => name === section)?.voice;
}

/** A block's lines, with the claims that a finding repeats set apart. */
export function stretchesOf(kind: Kind, block: Block): Stretch[] {
  const { section } = block;
  const cut = block.type === "paragraph" && voiceOf(kind, section) === "finding" ? kind.recitalsIn : undefined;
  return blockLines(block).flatMap((text) => cut?.(text).map((each) => ({ section, ...each })) ?? { text, section });
}

/** The section that a typed address starts with, and the labels after it. */
export function sectionTyped({ sections }: Kind, typed: string): { section: Section; rest: string } | undefined {
  // People copy the heading with its number.
  const text = typed.replace(/^\d+[ .]*(?=[^\d .(])/, "");
  const [longest] = sections
    .flatMap((section) => [section.name, ...(section.aliases ?? [])].map((name) => ({ section, name })))
    .filter(({ name }) => text.startsWith(name))
    .sort((a, b) => b.name.length - a.name.length);
  return longest && { section: longest.section, rest: text.slice(longest.name.length).replace(/^[\sの、]+/, "") };
}

/** The blocks with a line of ours wherever a claim begins or ends and no heading shows it. */
export function withClaimsMarked(kind: Kind, blocks: Block[]): Block[] {
  return blocks.flatMap((block, index): Block[] => {
    const before = blocks[index - 1]?.section;
    const isClaim = voiceOf(kind, block.section) === "claim";
    const isTurn = block.section && block.section !== before && (isClaim || voiceOf(kind, before) === "claim");
    const isShown = block.type === "heading" && (!isClaim || block.text.includes("主張"));
    return isTurn && !isShown
      ? [{ type: "paragraph", indent: 1, text: `〔ここから${block.section}〕` }, block]
      : [block];
  });
}

export function sectionsIn(blocks: Block[]): string[] {
  return [...new Set(blocks.flatMap(({ section }) => section ?? []))];
}
