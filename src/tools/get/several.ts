import { citationOf } from "../../citations/keys.ts";
import { withCommas } from "../../japanese/numerals.ts";
import { NO_DOCUMENTS } from "../../library/db-errors.ts";
import { openStored } from "../../library/opened.ts";
import type { Completeness } from "../../library/shelves/gaps.ts";
import { withUnread } from "../../library/statutes/stored.ts";
import { withAddress } from "../../model/addresses.ts";
import type { Block } from "../../model/document.ts";
import { withClaimsMarked } from "../../model/sections.ts";
import { plainText } from "../../model/wording.ts";
import { escaped, quoted } from "../../render/markdown.ts";
import { inGroups, inParts, PAGE_LENGTH, type Paging, pageOf, wantsPages } from "../../render/paging.ts";
import { kindNamed } from "../../sources/index.ts";
import { documentById } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";
import { sumOf, unlessEmpty } from "../../support/arrays.ts";
import { argumentName, toolName } from "../../support/audience.ts";
import { type NextAction, NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { LIMITS } from "../../support/limits.ts";
import { type Context, type ErrorResponse, errorResponse } from "../definition/tool.ts";
import type { GetArgs } from "../get.ts";
import { type DocumentFields, documentFields, documentInMarkdown, imagingFor, summaryOfCited } from "./answer.ts";
import type { Asked } from "./gather.ts";
import type { Group } from "./groups.ts";
import type { ImageReport } from "./images.ts";
import type { Cited } from "./open.ts";

/** What a document's source, dates and standing take up in JSON beside its text, in characters. */
const FIELDS_LENGTH = 1_000;
/** Over MCP every page repeats the failures, so only the first few come with their hints and choices. */
const FAILURES_IN_FULL = 5;

/** The answer for a section, a range or a list. Only this answer has `failed`. */
export interface Several extends Completeness, Omit<Paging, "next"> {
  /** False if any citation failed. */
  ok: boolean;
  citation: string;
  /** Of a section: its book and headings. */
  title?: string;
  /** Of the documents on all pages. */
  count: number;
  failed: (ErrorResponse & { citation: string })[];
  /** Each carries its blocks under `SHOWN`. One too long for a page comes in `parts`. */
  documents: (DocumentFields & { part?: number; parts?: number; images?: ImageReport[] })[];
  next_actions?: NextAction[];
}

interface Item {
  cited: Cited;
  blocks: Block[];
  part?: number;
  parts?: number;
}

export async function answerOfSeveral(asked: Asked[], args: GetArgs, context: Context): Promise<Several | string> {
  const groups = asked.flatMap(({ found }) => ("rows" in found ? found : []));
  const failed = failuresOf(asked, context);
  refuseWhatCannotBeDone(asked, groups, failed, args);
  const withdrawn: string[] = [];
  const documents = await documentsOf(asked, withdrawn, context);
  const isPaged = wantsPages(args, context);
  const all = documents.flatMap((cited) => itemsOf(cited, isPaged));
  const sizeOf = ({ blocks }: Item): number => plainText(blocks).length + FIELDS_LENGTH;
  const { items, next, ...paging } = pageOf("nta_get", isPaged ? inGroups(all, sizeOf, PAGE_LENGTH) : [all], args);
  const notes = [
    ...new Set(groups.flatMap(({ note }) => note ?? [])),
    ...(withdrawn.length > 0 ? [`掲載が終わった ${withdrawn.join("、")} は含めていません。個別には開けます。`] : []),
  ];
  const head = {
    ok: failed.length === 0,
    citation: asked.map(({ citation, found }) => nameOf(found) ?? citation).join("、"),
    title: asked.length === 1 ? groups[0]?.title : undefined,
    count: documents.length,
    complete: failed.length === 0 && groups.every(({ complete }) => complete),
    note: notes.join("") || undefined,
    missing: unlessEmpty(groups.flatMap(({ missing = [] }) => missing)),
    failed,
  };
  const imaging = await imagingFor(args);
  const shown = [];
  for (const { cited, blocks, ...part } of items) {
    const images = await imaging?.deliverImages(cited.opened, blocks, args, context, true);

    shown.push({ cited, blocks, images, ...part });
  }
  if (args.format !== "markdown") {
    const fields = shown.map(({ cited, blocks, ...rest }) => ({ ...documentFields(cited, blocks), ...rest }));
    return { ...head, documents: fields, ...paging, next_actions: unlessEmpty(next) };
  }
  if (!head.ok) context.markFailed?.();
  const texts = shown.map(({ cited, blocks, images = [], part, parts }) =>
    documentInMarkdown(cited, blocks, [
      ...(part ? [`（この文書は ${parts} ページにわたり、ここはその ${part} ページ目です）`] : []),
      ...(imaging?.imagesInMarkdown(images) ?? []),
    ]),
  );
  const more =
    next.length > 0 &&
    `（${paging.page}/${paging.pages} ページ。続きは page=${(paging.page ?? 0) + 1} で取得できます）`;
  return [...headInMarkdown(head), ...texts, more].filter(Boolean).join("\n\n");
}

function nameOf(found: Asked["found"]): string | undefined {
  if (found instanceof NtaError) return undefined;
  return "rows" in found ? found.citation : withAddress(summaryOfCited(found).citation, found.opened.address);
}

function failuresOf(asked: Asked[], { paged }: Context): Several["failed"] {
  return asked
    .flatMap(({ citation, found }) => (found instanceof NtaError ? { citation, ...errorResponse(found) } : []))
    .map((failure, index) => {
      const { citation, error, code } = failure;
      return paged && index >= FAILURES_IN_FULL ? { citation, error, code } : failure;
    });
}

function refuseWhatCannotBeDone(asked: Asked[], groups: Group[], failed: Several["failed"], args: GetArgs): void {
  const request = String(args.citation);
  const [first] = asked;
  if (first?.found instanceof NtaError && failed.length === asked.length) {
    const { code, message, fields } = first.found;
    throw new NtaError(code, [message, ...failed.slice(1).map(({ error }) => error)].join("。"), { ...fields, failed });
  }
  if (args.asOf !== undefined && groups.length > 0) {
    const hint = "その日に章や範囲に含まれていた文書は分からないため、条や条項を並べて指定してください。";
    throw invalid("asOf", args.asOf, "章・節や範囲には指定できません", hint);
  }
  if (args.imageOffset !== undefined) {
    const hint = `${argumentName("imageOffset")} は、文書を 1 つだけ開くときに使えます。`;
    throw invalid("imageOffset", String(args.imageOffset), "複数の文書には指定できません", hint);
  }
  const count = sumOf(asked, ({ found }) => ("rows" in found ? found.rows.length : 1));
  if (count <= LIMITS.documentsAtOnce) return;
  const problem = `${withCommas(count)} 件あり、一度に開ける ${LIMITS.documentsAtOnce} 件を超えます`;
  throw invalid("citation", request, problem, `${toolName("nta_browse")} で目次を見て、範囲を狭めてください。`);
}

/** In the order asked for, each once. Those that a section or a range no longer has are added to `withdrawn`. */
async function documentsOf(asked: Asked[], withdrawn: string[], { library }: Context): Promise<Cited[]> {
  const openAll = (store: Store, { rows }: Group): Cited[] => {
    const stored = rows.map(({ id }) => documentById(store, id));
    const present = unlessEmpty(stored.filter(({ withdrawnAt }) => !withdrawnAt)) ?? stored;
    withdrawn.push(...stored.filter((row) => !present.includes(row)).map(citationOf));
    return present.map((row) => {
      const opened = openStored(store, row);
      if (kindNamed(row.kind).hasEditions) opened.content = withUnread(store, row.taxonomy, opened.content);
      return { opened, whole: opened };
    });
  };
  const documents = new Map<string | undefined, Cited>();
  for (const { found } of asked) {
    if (found instanceof NtaError) continue;
    const opened = "rows" in found ? await library.read(NO_DOCUMENTS, (store) => openAll(store, found)) : [found];
    for (const cited of opened) documents.getOrInsert(nameOf(cited), cited);
  }
  return [...documents.values()];
}

function itemsOf(cited: Cited, isPaged: boolean): Item[] {
  const { kind, content } = cited.opened;
  const parts = isPaged ? inParts(content.blocks) : [content.blocks];
  return parts.map((blocks, index) => ({
    cited,
    blocks: withClaimsMarked(kindNamed(kind), blocks),
    ...(parts.length > 1 && { part: index + 1, parts: parts.length }),
  }));
}

function headInMarkdown({ citation, title, count, note, missing = [], failed }: Omit<Several, "documents">): string[] {
  return [
    `**${escaped(title ?? citation)}**（${withCommas(count)} 件）`,
    ...failed.map((each) =>
      quoted(`**開けません**: ${escaped(`${each.citation}: ${each.error}。${each.hint ?? ""}`)}`),
    ),
    ...(note ? [quoted(`**注意**: ${escaped(note)}`)] : []),
    ...missing.map((each) => quoted(`未取得: ${escaped(each.title)} ${each.sourceUrl}`)),
  ];
}
