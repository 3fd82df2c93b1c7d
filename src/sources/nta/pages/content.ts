import type { PageBlock } from "../../../formats/html/blocks.ts";
import type { Content } from "../../../model/document.ts";
import { addressed } from "./addresses.ts";
import { attachmentsIn } from "./pdf-links.ts";

/** One document of a circular's page. */
export interface CircularPart {
  number: string;
  appendix?: boolean;
  content: Content;
}

export function contentOf(title: string, blocks: PageBlock[], rest: Partial<Content> = {}): Content {
  const pdfs = attachmentsIn(blocks);
  const plainTitle = title.replace(/\[画像: ([^[\]]*)\]/g, "$1");
  return {
    title: plainTitle,
    blocks: addressed(blocks),
    ...(pdfs.length > 0 && { pdfs }),
    ...rest,
  };
}

export function isTitle({ block }: PageBlock): boolean {
  return block.type === "heading" && block.level === 1;
}

export function headingBlock(text: string): PageBlock {
  return { block: { type: "heading", level: 2, text }, text, boldLead: "", centered: false, links: [] };
}
