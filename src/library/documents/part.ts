import { citationOf } from "../../citations/keys.ts";
import { leadInOf, type Part, partsNamed, partsNear, partsOf } from "../../model/addresses.ts";
import { type Section, sectionsIn, sectionTyped } from "../../model/sections.ts";
import { plainText } from "../../model/wording.ts";
import { kindNamed } from "../../sources/index.ts";
import { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import type { OpenedDocument } from "../opened.ts";

const NEAREST = 8;
const MOST_CANDIDATES = 30;
const OPENING_LENGTH = 40;

/** A document cut down to the part that an address names, with its lead-in. */
export function openPart(opened: OpenedDocument, typed: string): OpenedDocument {
  const named = sectionTyped(kindNamed(opened.kind), typed);
  // 別紙 is a section, and 別紙2 a label.
  if (
    !named ||
    (/^\d/.test(named.rest) &&
      opened.content.blocks.some(({ address }) => address?.[0]?.startsWith(named.section.name)))
  )
    return openLabelled(opened, typed);
  const section = openSection(opened, named.section);
  if (!named.rest) return section;
  const part = openLabelled(section, named.rest);
  return { ...part, address: `${section.address} ${part.address}` };
}

function openSection(opened: OpenedDocument, { name, includes = [] }: Section): OpenedDocument {
  const { content } = opened;
  const blocks = content.blocks.filter(
    ({ section = "", address }) => section === name || includes.includes(section) || address?.[0]?.startsWith(name),
  );
  const found = sectionsIn(blocks);
  if (found.length === 0) throw absentPart(opened, name, []);
  // What could not be told apart opens under its own name.
  return { ...opened, address: (found.length === 1 && found[0]) || name, content: { ...content, blocks } };
}

function openLabelled(opened: OpenedDocument, typed: string): OpenedDocument {
  const { blocks } = opened.content;
  const parts = partsOf(blocks);
  const wanted = kindNamed(opened.kind).canonicalAddress(typed);
  const named = partsNamed(parts, wanted);
  const [part] = named;
  if (!part) throw absentPart(opened, typed, partsNear(parts, wanted, NEAREST));
  if (named.length > 1) throw ambiguousPart(opened, typed, named);
  const shown = [...leadInOf(blocks, part), ...blocks.slice(part.start, part.end)];
  const text = plainText(shown);
  const pdfs = opened.content.pdfs?.filter(({ title }) => text.includes(title));
  return {
    ...opened,
    address: part.name,
    deleted: kindNamed(opened.kind).isDeleted(opened.content),
    content: { ...opened.content, blocks: shown, pdfs },
  };
}

function absentPart(opened: OpenedDocument, typed: string, nearest: Part[]): NtaError {
  const citation = citationOf(opened);
  const names = [...sectionsIn(opened.content.blocks), ...nearest.map(({ name }) => name)];
  const isWhole = !opened.content.missingParts;
  const others =
    names.length > 0
      ? `${names.length > nearest.length ? "指定できる箇所" : "近い番号"}: ${names.join("、")}。`
      : "番号の付いた段落がありません。";
  return new NtaError(
    "ARTICLE_NOT_FOUND",
    `${citation} ${isWhole ? "" : "の取得できたページ"}に ${typed} という段落は見つかりません`,
    {
      hint: `${others}表や文の途中にある番号は、「${citation}」で全文を開いて確かめてください。`,
      retryable: false,
      available_addresses: names,
      next_actions: [{ action: "nta_get", reason: "全文を読めます", example: { citation } }],
    },
  );
}

function ambiguousPart(opened: OpenedDocument, typed: string, named: Part[]): NtaError {
  const candidates = named.slice(0, MOST_CANDIDATES).map(({ name, start }) => {
    const block = opened.content.blocks[start];
    const opening = block && block.type !== "table" ? block.text.slice(0, OPENING_LENGTH) : "";
    return { citation: `${citationOf(opened)} ${name}`, address: name, title: opening };
  });
  const hint = `次のどれかを指定してください: ${candidates.map(({ address }) => address).join("、")}`;
  return invalid("citation", typed, `当てはまる段落が ${named.length} か所あります`, hint, { candidates });
}
