import { citationOf } from "../../citations/keys.ts";
import { imagesOf } from "../../library/describe/summary.ts";
import { obtainDocument, typedId } from "../../library/documents/by-id.ts";
import { datesOf } from "../../model/dates.ts";
import type { Block } from "../../model/document.ts";
import { blockLines, plainText } from "../../model/wording.ts";
import { escaped, inMarkdown, quoted } from "../../render/markdown.ts";
import { pageOfText } from "../../render/paging.ts";
import { provenanceOf } from "../../render/provenance.ts";
import { SHOWN } from "../../render/shown.ts";
import { kindNamed } from "../../sources/index.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { format, page } from "../definition/shared-params.ts";
import { defineTool } from "../definition/tool.ts";

export const getTaxAnswer = defineTool({
  name: "nta_get_tax_answer",
  usage: "get tax-answer <no>",
  examples: ["get tax-answer 1120"],
  title: "タックスアンサーを読む",
  description:
    "タックスアンサーの番号から記事の本文を返す。DB に無ければ国税庁サイトから取得する。番号が分からないときは nta_search_tax_answer で探す。",
  params: { no: { type: "string", required: true, description: "記事の番号（1120、1211-1 など）" }, format, page },
  reach: "live",
  async run(args, context) {
    const no = typedId("tax-answer", args.no).replace(/(?<=\d)ー/, "-");
    if (!/^\d{4}(?:-\d+)?$/.test(no))
      throw invalid("no", args.no, "4 桁の番号（枝番は 1211-1 の形）で指定してください", "例: 1120、6101、1211-1");
    const opened = await obtainDocument(context.library, "tax-answer", no);
    const { title, asOf = null } = opened.content;
    const [taxCategory, rest] = cutOut(opened.content.blocks, /^対象税目$/);
    const [contact, body] = cutOut(rest, /^お問い?合わ?せ先/);
    const { blocks, before, next, ...paging } = pageOfText("nta_get_tax_answer", body, args, context);
    if (args.format === "markdown") {
      return inMarkdown(opened, blocks, {
        head: [
          `# No.${no} ${escaped(title)}`,
          asOf && quoted(`法令時点: ${escaped(asOf)}`),
          taxCategory && quoted(`対象税目: ${escaped(taxCategory)}`),
        ],
        markPrefix: "> ",
        closing: [contact && quoted(`お問い合わせ先: ${escaped(contact)}`)],
      });
    }
    const images = blocks.flatMap((block) => imagesOf(block, opened.origin));
    return {
      [SHOWN]: { opened, blocks: paging.page ? blocks : opened.content.blocks },
      citation: citationOf(opened),
      taxAnswer: {
        no,
        title,
        effectiveDate: asOf,
        basisDate: datesOf(opened.content).basisDate,
        taxCategory,
        sections: sectionsOf(blocks, before),
        contact: contact ?? undefined,
        images: unlessEmpty(images),
        sourceUrl: opened.url,
        fetchedAt: opened.fetchedAt,
      },
      ...paging,
      ...provenanceOf(opened),
      legal_status: kindNamed("tax-answer").legal,
      next_actions: unlessEmpty(next),
    };
  },
});

/** Takes out the text under a heading that is a fact about the article rather than a section of it. */
function cutOut(blocks: Block[], heading: RegExp): [text: string | null, rest: Block[]] {
  const start = blocks.findIndex((block) => block.type === "heading" && heading.test(block.text));
  if (start < 0) return [null, blocks];
  const next = blocks.findIndex((block, index) => index > start && block.type === "heading");
  const end = next < 0 ? blocks.length : next;
  return [plainText(blocks.slice(start + 1, end)) || null, blocks.toSpliced(start, end - start)];
}

interface Section {
  heading: string;
  paragraphs: string[];
  level: number;
}

/** Cut at h2 and h3; lower headings stay as paragraphs. A page that starts within a section repeats its heading. */
function sectionsOf(blocks: Block[], before: Block[]): Section[] {
  const opens = (block: Block): block is Block & { type: "heading" } => block.type === "heading" && block.level <= 3;
  const sectionAt = (block?: Block & { type: "heading" }): Section => ({
    heading: block?.text ?? "本文",
    paragraphs: [],
    level: block?.level === 3 ? 3 : 2,
  });
  const sections = blocks[0] && opens(blocks[0]) ? [] : [sectionAt(before.findLast(opens))];
  for (const block of blocks) {
    if (opens(block)) sections.push(sectionAt(block));
    else sections.at(-1)?.paragraphs.push(...blockLines(block));
  }
  // An h3 with no text of its own often is the text, so only an h2 with nothing under it is dropped.
  return sections.filter(
    ({ paragraphs, level }, index) => paragraphs.length > 0 || level === 3 || sections[index + 1]?.level === 3,
  );
}
