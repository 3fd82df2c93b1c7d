import { citationOf } from "../../citations/keys.ts";
import type { StatuteReference } from "../../citations/statutes.ts";
import { today } from "../../japanese/dates.ts";
import { plainText } from "../../model/wording.ts";
import { EGOV } from "../../sources/egov/site.ts";
import { NtaError } from "../../support/errors.ts";
import { NO_DOCUMENTS } from "../db-errors.ts";
import { openPart } from "../documents/part.ts";
import type { Library } from "../library.ts";
import type { OpenedDocument } from "../opened.ts";
import { absentFromLoaded, notLoaded, openOnly } from "./absence.ts";
import { labelsWithin, partsLabelled } from "./match.ts";
import { loadedStatute, storedProvisions } from "./stored.ts";

/** An article, table or 附則: from the DB or, where that lacks it or `day` asks for another revision, from the service. */
export async function obtainStatute(
  library: Library,
  reference: StatuteReference,
  { mayFetch, day }: { mayFetch: boolean; day?: string },
): Promise<OpenedDocument> {
  const stored = await library.readIfUsable(NO_DOCUMENTS, (store) => {
    const rows = storedProvisions(store, reference);
    const name = reference.name ?? rows[0]?.taxonomy;
    const loaded = name ? loadedStatute(store, name) : undefined;
    if (rows.length > 0 && !(day && reference.name)) return { loaded, opened: openOnly(store, reference, rows) };
    return { loaded, absence: absentFromLoaded(store, reference, loaded, library.location) };
  });
  const { loaded, opened, absence = notLoaded(library.location, reference) } = stored ?? {};
  if (opened && !day) return opened;
  const name = reference.name ?? opened?.taxonomy;
  const isWorthAsking =
    mayFetch && library.mayContact(EGOV) && (loaded?.checkedOn !== today() || loaded.unread.length > 0);
  if (!name || !(day || isWorthAsking)) throw absence;
  const { openRevision } = await import("./revision.ts");
  if (day || !loaded) return openRevision(library, { ...reference, name }, day);
  // The service may have a newer revision than ours. If it cannot be asked, what the DB knows stands.
  return openRevision(library, { ...reference, name }).catch((error: unknown) => {
    throw error instanceof NtaError && error.code !== "ARTICLE_NOT_FOUND" ? absence : error;
  });
}

/** A document cut down to the 項 or 号 that a reference names. */
export function openProvision(whole: OpenedDocument, reference: StatuteReference): OpenedDocument {
  if (reference.otherParagraphs?.length) return reference.labels[0] ? openParagraphs(whole, reference) : whole;
  const labels = labelsWithin(reference, whole.docId);
  const { blocks } = whole.content;
  const [part, ...others] = partsLabelled(blocks, labels);
  const inTable = reference.unread ?? (!part && reference.division === "appendix" ? labels.join("") : "");
  if (inTable)
    return withNote(whole, `「${inTable}」だけを取り出せないため、${citationOf(whole)} の全体を返しています。`);
  if (labels.length === 0 || (!part && plainText(blocks) === "削除")) return whole;
  const opened = openPart(whole, part && others.length === 0 ? part.name : labels.join(" "));
  const isEmptied = part && /^\S+\s削除$/.test(plainText(blocks.slice(part.start, part.end)));
  return isEmptied ? { ...opened, deleted: true } : opened;
}

/** ②③ are those two paragraphs of a long article, and not all of it. */
function openParagraphs(whole: OpenedDocument, { otherParagraphs = [], ...first }: StatuteReference): OpenedDocument {
  const numbers = [...new Set([Number(first.labels[0]?.replace(/\D/g, "")), ...otherParagraphs])].sort((a, b) => a - b);
  const parts = numbers.map((number) => openProvision(whole, { ...first, labels: [`第${number}項`] }));
  if (!parts.every(({ address }) => address)) return whole;
  const shown = new Set(parts.flatMap(({ content }) => content.blocks));
  const blocks = whole.content.blocks.filter((block) => shown.has(block));
  const address = parts.map((part) => part.address).join("、");
  return { ...whole, address, content: { ...whole.content, blocks } };
}

/** A part's address as a lawyer writes it: an article with only one paragraph has no 第1項. */
export function writtenAddress({ address }: OpenedDocument, { content }: OpenedDocument): string | undefined {
  const isUndivided = content.edition && !content.blocks.some(({ address }) => address?.[0] === "第2項");
  return isUndivided ? address?.replace(/^第1項 ?/, "") : address;
}

/** The 項 and 号 of an opened part, as far as citations name them. Nobody cites the only paragraph of an article. */
export function citableLabels({ address }: OpenedDocument, { content }: OpenedDocument): string[] {
  if (address?.includes("、")) return [];
  const labels: string[] = address?.match(/第\d+[項号](?:の\d+)*/g) ?? [];
  const isOnlyParagraph = labels.length === 1 && content.blocks.at(-1)?.address?.[0] === "第1項";
  return isOnlyParagraph || !labels[0]?.endsWith("項") ? [] : labels.slice(0, 2);
}

function withNote(opened: OpenedDocument, note: string): OpenedDocument {
  return { ...opened, notes: [...(opened.notes ?? []), note] };
}
