import { isTitle, type PageBlock } from "../../../formats/html/blocks.ts";
import type { ParsedPage } from "../../../formats/html/parse.ts";
import { UnreadablePage } from "../../../formats/unreadable.ts";
import { foldWidth } from "../../../japanese/fold.ts";
import type { Content } from "../../../model/document.ts";
import { contentOf, partBlocks } from "./content.ts";
import { isGeneralContact } from "./furniture.ts";

const CONTACT_HEADING = /^お問い?合わ?せ先$/;

/** A tax answer: `No.1120 title`, an as-of line, then sections. The pages that it links to as its Q&A or tables follow. */
export function readTaxAnswer({ blocks }: ParsedPage, parts: ParsedPage[]): Content {
  const titleBlock = blocks.find(isTitle);
  const number = /^No\.? ?\d{4}(?:-\d+)?\s*/i.exec(foldWidth(titleBlock?.text ?? ""))?.[0];
  if (!titleBlock || !number) throw new UnreadablePage("「No.」で始まる見出しがありません");
  const pages = [blocks.filter((each) => each !== titleBlock), ...parts.map(partBlocks)];
  // A part has an as-of line of its own, which changes every year too.
  const asOfBlocks = pages.flatMap((page) => page.slice(0, 4).find(isAsOfLine) ?? []);
  const bodies = pages.map((page) => withoutGeneralContact(page.filter((each) => !asOfBlocks.includes(each))));
  if (bodies[0]?.length === 0) throw new UnreadablePage("記事の本文がありません");
  const asOf = [...new Set(asOfBlocks.map(({ text }) => text.slice(1, -1)))].join("、") || undefined;
  return contentOf(titleBlock.text.slice(number.length), bodies.flat(), { asOf });
}

function isAsOfLine({ text }: PageBlock): boolean {
  return text.length < 100 && /^[[［].*現在.*[\]］]$/.test(text);
}

function withoutGeneralContact(blocks: PageBlock[]): PageBlock[] {
  const at = blocks.findLastIndex(({ text }) => CONTACT_HEADING.test(text));
  if (at < 0) return blocks;
  const rest = blocks.slice(at + 1).filter(({ text }) => !isGeneralContact(text));
  const needsHeading = rest[0] !== undefined && rest[0].block.type !== "heading";
  return [...blocks.slice(0, needsHeading ? at + 1 : at), ...rest];
}

/** A Q&A case: 【照会要旨】, 【回答要旨】, 【関係法令通達】 and a closing note. */
export function readCase({ blocks, title }: ParsedPage, parts: ParsedPage[]): Content {
  const titleBlock = blocks.find(isTitle);
  const note = new Set(closingNote(blocks));
  const body = blocks
    .filter((each) => each !== titleBlock && !note.has(each))
    .map((each) =>
      /^【(?:照会要旨|回答要旨|関係法令通達)】$/.test(each.text)
        ? { ...each, block: { type: "heading", level: 2, text: each.text } as const }
        : each,
    );
  if (!body.some(({ text }) => /^【(?:照会|回答)/.test(text)))
    throw new UnreadablePage("【照会要旨】も【回答要旨】もありません");
  // An appendix belongs to the answer, which the list of grounds follows.
  const grounds = body.findLastIndex(({ text }) => text === "【関係法令通達】");
  const appendices = parts.map(partBlocks).flatMap((part) => part.filter((each) => !closingNote(part).includes(each)));
  const whole =
    grounds < 0 ? [...body, ...appendices] : [...body.slice(0, grounds), ...appendices, ...body.slice(grounds)];
  const asOf = [...note].map(({ text }) => text).join("\n");
  return contentOf(titleBlock?.text ?? title, whole, { asOf: asOf.replace(/^注\s*記\s*/, "") || undefined });
}

/** The last 注記 with its standard sentences. Any other 注記, and any text after these sentences, belongs to the case. */
function closingNote(blocks: PageBlock[]): PageBlock[] {
  const start = blocks.findLastIndex(({ text }) => /^注\s*記(?:\n|$|\s*(?:令和|平成))/.test(text));
  const end = blocks.findIndex(({ text }, at) => at > start && !/現在の法令|この質疑|一般的な回答/.test(text));
  const note = start < 0 ? [] : blocks.slice(start, end < 0 ? undefined : end);
  return note.some(({ text }) => text.includes("現在")) ? note : [];
}
