import { isTitle, linksOf, type PageBlock } from "../../../formats/html/blocks.ts";
import { foldWidth } from "../../../japanese/fold.ts";
import { contentOf } from "../pages/content.ts";
import type { CircularPart } from "./part.ts";

const TABLE_NAME = /^(?:付表|別表)第?\d+(?:の\d+)?(?:\(\d\))?(?=\s|$)/;
const REFERENCE = /^[〔［【(（[]\s*参\s*考\s*[〕］】)）\]]/;

export function tableName(text: string): string | undefined {
  return text.length < 120 ? TABLE_NAME.exec(foldWidth(text))?.[0] : undefined;
}

/** The whole of a table that was deleted: its name and 削除. */
export function isDeletedTable({ text }: PageBlock): boolean {
  return tableName(text) !== undefined && /^\S+\s+[(（]?削\s*除[^。]*$/.test(text);
}

/** The parts of a circular that are not clauses. Each 付表 and 別表 is a document; other pages are one each. */
export function readAppendices(blocks: PageBlock[], label: string): CircularPart[] {
  const groups: { name: string; blocks: PageBlock[] }[] = [];
  const pageName = nameOf(label, blocks);
  const holdsTables = !/^(?:前文|附則)$/.test(pageName);
  for (const block of blocks) {
    const current = groups.at(-1);
    // Reference material belongs to the table above it, unless that table is gone.
    const standsAlone = REFERENCE.test(block.text) && current?.blocks.some(isDeletedTable);
    const name = standsAlone ? "〔参考〕" : holdsTables ? tableName(block.text) : undefined;
    // The page's own title, alone above the first table, belongs to that table.
    if (name && current && current.blocks.length < 3 && current.blocks.every(isTitle)) current.name = name;
    if (!current || (name && name !== current.name)) groups.push({ name: name ?? pageName, blocks: [] });
    groups.at(-1)?.blocks.push(block);
  }
  return groups.map((group) => ({
    number: group.name,
    appendix: true,
    content: contentOf(titleOf(group), group.blocks),
    links: linksOf(group.blocks),
  }));
}

function nameOf(label: string, blocks: PageBlock[]): string {
  const heading = blocks.find(({ block }) => block.type === "heading")?.text ?? "";
  const name = foldWidth((label || heading).slice(0, 200))
    .replace(/^●/, "")
    .trim();
  if (/^\(?附\s*則/.test(name) || /^附\s*則/.test(heading)) return "附則";
  if (/^前文|(?:制定|改正)について/.test(name)) return "前文";
  return TABLE_NAME.exec(name)?.[0] ?? (name.replace(/\s/g, "").slice(0, 30) || "本文");
}

function titleOf({ name, blocks }: { name: string; blocks: PageBlock[] }): string {
  if (!TABLE_NAME.test(name))
    return (name !== "附則" && blocks.find((block) => isTitle(block) && !block.text.includes("目次"))?.text) || name;
  const captions = blocks.slice(0, 4).filter(({ block }) => block.type !== "table");
  const named = captions.map(({ text }) => text.slice(TABLE_NAME.exec(foldWidth(text))?.[0].length).trim());
  const caption = named.find((text) => text && !text.endsWith("の付表")) ?? name;
  return caption
    .replace(/(?<=.)[(（](?:昭|平|令).*|｜国税庁$/s, "")
    .slice(0, 100)
    .trim();
}
