import type { PageBlock } from "../../../formats/html/blocks.ts";
import type { Attachment, Content } from "../../../model/document.ts";
import { isPdf } from "../../../support/paths.ts";

/** One document of a circular's page. */
export interface CircularPart {
  number: string;
  appendix?: boolean;
  content: Content;
}

const SIZE_ONLY = /^[(（]?PDF[^)）]{0,20}[)）]?$/i;

export function contentOf(title: string, blocks: PageBlock[], rest: Partial<Content> = {}): Content {
  const pdfs = new Map<string, Attachment>();
  for (const { href, title: text, line = "" } of blocks.flatMap(({ links }) => links)) {
    // A link that gives only the file's size is named by its row.
    const named = SIZE_ONLY.test(text) || text === "" ? line.slice(0, 200).replaceAll("\n", " ") : text;
    if (isPdf(href) && !pdfs.has(href)) pdfs.set(href, { title: named, href });
  }
  const plainTitle = title.replace(/\[画像: ([^[\]]*)\]/g, "$1");
  return {
    title: plainTitle,
    blocks: blocks.map(({ block }) => block),
    ...(pdfs.size > 0 && { pdfs: [...pdfs.values()] }),
    ...rest,
  };
}

export function isTitle({ block }: PageBlock): boolean {
  return block.type === "heading" && block.level === 1;
}

export function headingBlock(text: string): PageBlock {
  return { block: { type: "heading", level: 2, text }, text, boldLead: "", centered: false, links: [] };
}
