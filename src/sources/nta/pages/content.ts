import { headingBlock, isTitle, type PageBlock } from "../../../formats/html/blocks.ts";
import type { ParsedPage } from "../../../formats/html/parse.ts";
import { addressed } from "../../../formats/outline/addressed.ts";
import type { Content } from "../../../model/document.ts";
import type { Listed } from "../../../model/entry.ts";
import { attachmentsIn } from "./pdf-links.ts";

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

/** A page that carries a document on, as blocks of that document. Its title becomes a heading. */
export function partBlocks({ blocks }: ParsedPage): PageBlock[] {
  return blocks.map((each) => (isTitle(each) ? { ...headingBlock(each.text), links: each.links } : each));
}

/** A document of which an index gives only the title and a PDF. */
export function pdfOnly({ label, path, date }: Listed): Content {
  const title = label.replace(/\s?[(（]PDF[^()（）]*[)）]/i, "");
  return { title, blocks: [], pdfs: [{ title: label, href: path }], issuedAt: date };
}
