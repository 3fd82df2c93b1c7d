import { headingBlock, isTitle, type PageBlock } from "../../../formats/html/blocks.ts";
import type { ParsedPage } from "../../../formats/html/parse.ts";
import { firstDateIn } from "../../../japanese/dates.ts";
import type { Content } from "../../../model/document.ts";
import type { Listed } from "../../../model/entry.ts";
import { contentOf } from "./content.ts";

const BUREAUS = new Map<string, string>(
  Object.entries({
    sapporo: "札幌国税局",
    sendai: "仙台国税局",
    kantoshinetsu: "関東信越国税局",
    tokyo: "東京国税局",
    kanazawa: "金沢国税局",
    nagoya: "名古屋国税局",
    osaka: "大阪国税局",
    hiroshima: "広島国税局",
    takamatsu: "高松国税局",
    fukuoka: "福岡国税局",
    kumamoto: "熊本国税局",
    okinawa: "沖縄国税事務所",
  }),
);

const ADDRESSEE_OR_SENDER = /殿$|^(?:国税庁長官|[(（]官印省略[)）])$|^国税庁.{0,12}[長官]$/;

/** An amendment or a guideline: number, date and addressees, then the title, the text and any chapter pages. */
export function readLetter(page: ParsedPage, parts: ParsedPage[], listed: Listed): Content {
  const { title, head, body } = splitAtTitle(page, listed.label);
  const lines = (head.length > 0 ? head : body.slice(0, 6)).flatMap(({ text }) => text.split("\n"));
  const dateLine = lines.find((line) => line.length < 40 && firstDateIn(line));
  return contentOf(title, [...head, ...body, ...parts.flatMap(({ blocks }) => blocks)], {
    issuedAt: firstDateIn(dateLine ?? "") ?? listed.date,
    issuer: issuerIn(lines),
  });
}

/** The addressees and the sender among the lines that open a letter. */
export function issuerIn(lines: string[]): string | undefined {
  return lines.filter((line) => ADDRESSEE_OR_SENDER.test(line)).join("\n") || undefined;
}

/** A written answer: the inquiry and the reply in tables, with the substance on 別紙 pages. */
export function readRuling(page: ParsedPage, parts: ParsedPage[], listed: Listed): Content {
  const { title, head, body } = splitAtTitle(page, listed.label);
  const text = [...head, ...body].map((block) => block.text).join("\n");
  const answered = /回答年月日[^\n]*/.exec(text)?.[0];
  const dateLine = text.split("\n").find((line) => line.length < 60 && firstDateIn(line));
  const appendices = parts.flatMap(({ blocks }) => [
    headingBlock("別紙"),
    ...blocks.slice(blocks[0]?.text === "別紙" ? 1 : 0),
  ]);
  return contentOf(title, [...head, ...body, ...appendices], {
    issuedAt: firstDateIn(answered ?? "") ?? firstDateIn(dateLine ?? ""),
    issuer: BUREAUS.get(/^\/about\/organization\/(\w+)\//.exec(page.path)?.[1] ?? "") ?? "国税庁",
  });
}

function splitAtTitle(page: ParsedPage, label: string): { title: string; head: PageBlock[]; body: PageBlock[] } {
  const at = page.blocks.findIndex(isTitle);
  const title = page.blocks[at]?.text ?? (page.title || label);
  return { title, head: page.blocks.slice(0, Math.max(0, at)), body: page.blocks.slice(at + 1) };
}
