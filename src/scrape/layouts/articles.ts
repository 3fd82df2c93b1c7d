import type { Content } from "../../kinds/document.ts";
import { foldWidth } from "../../text/fold.ts";
import { type ParsedPage, UnreadablePage } from "../html.ts";
import { contentOf, isTitle } from "./content.ts";

const CONTACT_SECTION = /^(?:お問い?合わ?せ先|サイトマップ)/;

/** A tax answer: `No.1120 title`, an as-of line, then sections. */
export function readTaxAnswer({ blocks }: ParsedPage): Content {
  const titleBlock = blocks.find(isTitle);
  const number = /^No\.? ?\d{4}(?:-\d+)?\s*/i.exec(foldWidth(titleBlock?.text ?? ""))?.[0];
  if (!titleBlock || !number) throw new UnreadablePage("「No.」で始まる見出しがありません");
  const asOfBlock = blocks.slice(0, 4).find(({ text }) => /^[[［].*現在.*[\]］]$/.test(text));
  let isContact = false;
  const body = blocks.filter((each) => {
    if (each.block.type === "heading") isContact = CONTACT_SECTION.test(each.text);
    return !isContact && each !== titleBlock && each !== asOfBlock;
  });
  if (body.length === 0) throw new UnreadablePage("記事の本文がありません");
  return contentOf(titleBlock.text.slice(number.length), body, { asOf: asOfBlock?.text.slice(1, -1) });
}

/** A Q&A case: 【照会要旨】, 【回答要旨】, 【関係法令通達】 and a closing note. */
export function readCase({ blocks, title }: ParsedPage): Content {
  const titleBlock = blocks.find(isTitle);
  const noteAt = blocks.findLastIndex(({ text }) => /^注\s*記(?:\n|$|\s*(?:令和|平成))/.test(text));
  const body = blocks
    .slice(0, noteAt < 0 ? undefined : noteAt)
    .filter((each) => each !== titleBlock)
    .map((each) =>
      /^【(?:照会要旨|回答要旨|関係法令通達)】$/.test(each.text)
        ? { ...each, block: { type: "heading", level: 2, text: each.text } as const }
        : each,
    );
  if (!body.some(({ text }) => /^【(?:照会|回答)/.test(text)))
    throw new UnreadablePage("【照会要旨】も【回答要旨】もありません");
  const note = noteAt < 0 ? [] : blocks.slice(noteAt).map(({ text }) => text);
  return contentOf(titleBlock?.text ?? title, body, { asOf: note.join("\n").replace(/^注\s*記\s*/, "") || undefined });
}
