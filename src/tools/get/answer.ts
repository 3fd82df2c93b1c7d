import { NO_DOCUMENTS } from "../../library/db-errors.ts";
import { legalStatusOf, placeOf, type Summary, summaryOfOpened } from "../../library/describe/summary.ts";
import { bookletFieldsOf } from "../../library/documents/questions.ts";
import type { Block } from "../../model/document.ts";
import { sectionsIn, withClaimsMarked } from "../../model/sections.ts";
import { plainText } from "../../model/wording.ts";
import { attachmentsOf } from "../../render/attachments.ts";
import { belowInMarkdown } from "../../render/below.ts";
import { SEEN_DATES } from "../../render/diffs.ts";
import { escaped, inMarkdown, quoted, sourceLines } from "../../render/markdown.ts";
import { pageOfText } from "../../render/paging.ts";
import { amendmentsOf, changesInMarkdown } from "../../render/pdf-text.ts";
import { provenanceOf } from "../../render/provenance.ts";
import { SHOWN } from "../../render/shown.ts";
import { underlinesShown } from "../../render/underlines.ts";
import { kindNamed } from "../../sources/index.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import type { Context } from "../definition/tool.ts";
import type { GetArgs } from "../get.ts";
import type { Cited } from "./open.ts";
import { referenceTo } from "./reference.ts";
import { joinedTo, surroundingsOf } from "./surroundings.ts";

const IN_FORCE_DATES =
  "その日に施行されていた版の条文です。どの年分や事業年度に適用されるかは、附則で確かめてください。前後の条と、政令・省令や解釈の一覧は、現在の DB によるものです。";

export type DocumentFields = ReturnType<typeof documentFields>;
export type Answer = Exclude<Awaited<ReturnType<typeof answerOf>>, string>;

/** One document, with all that stands around it. */
export async function answerOf(cited: Cited, args: GetArgs, context: Context) {
  const { library } = context;
  const { opened, whole, onPage } = cited;
  const { blocks: paged, next, page, pages } = pageOfText("nta_get", opened.content.blocks, args, context);
  const blocks = withClaimsMarked(kindNamed(opened.kind), paged);
  const isFirstPage = (args.page ?? 1) === 1;
  const isStoredText = opened.source === "db" && !opened.address && !cited.day;
  const around = onPage
    ? undefined
    : await library.readIfUsable(NO_DOCUMENTS, (store) => surroundingsOf(store, opened, isStoredText));
  const joined = isStatute(cited) && isFirstPage ? await joinedTo(library, whole, opened) : undefined;
  const { actions, ...amendments } = isFirstPage ? await amendmentsOf(library, opened, context.paged) : { actions: [] };
  const imaging = await imagingFor(args);
  const images = await imaging?.deliverImages(opened, blocks, args, context);

  if (args.format === "markdown") {
    return documentInMarkdown(cited, blocks, [
      ...(joined ? belowInMarkdown(joined) : changesInMarkdown(amendments)),
      ...(imaging?.imagesInMarkdown(images ?? []) ?? []),
    ]);
  }
  return {
    ...documentFields(cited, blocks),
    images,
    ...amendments,
    page,
    pages,
    ...{ previous: null, next: null, cites: [], ...around, ...joined },
    next_actions: unlessEmpty([...next, ...actions]),
  };
}

/** A document's text, source, dates and standing. `blocks` are those of the page that was asked for. */
export function documentFields(cited: Cited, blocks: Block[]) {
  const { opened, day, onPage } = cited;
  const { issuedAt, issuer, asOf } = opened.content;
  const shown = underlinesShown(blocks);
  return {
    [SHOWN]: { opened, whole: cited.whole, blocks: shown },
    ...summaryOfCited(cited),
    address: opened.address,
    documents: onPage,
    place: placeOf(opened),
    issuedAt,
    issuer,
    basis: asOf,
    ...bookletFieldsOf(opened),
    sections: unlessEmpty(sectionsIn(opened.content.blocks)),
    text: plainText(shown),
    attachedPdfs: unlessEmpty(attachmentsOf(opened)),
    reference: referenceTo(cited),
    asOf: day,
    note: day && aboutDay(cited),
    fetchedAt: opened.fetchedAt,
    ...provenanceOf(opened),
    legal_status: legalStatusOf(opened),
  };
}

export function documentInMarkdown(cited: Cited, blocks: Block[], closing: string[]): string {
  const { opened, day, onPage } = cited;
  const { title, place = [], asOf } = opened.content;
  return inMarkdown(opened, blocks, {
    head: [
      `# ${onPage ? "" : `${summaryOfCited(cited).citation} `}${escaped(title)}`,
      place.length > 0 && quoted(escaped(place.join(" > "))),
      bookletFieldsOf(opened).edition && quoted(`版: ${escaped(asOf ?? "")}`),
      opened.address && quoted(`該当箇所: ${escaped(opened.address)}（前提となる見出しと文を含む抜粋）`),
      day && quoted(`${day} の時点の文面です。${aboutDay(cited)}`),
    ],
    closing,
    footer: sourceLines(opened, `引用表記: ${escaped(referenceTo(cited))}`),
  });
}

export function summaryOfCited({ opened, onPage }: Cited): Summary {
  const own = summaryOfOpened(opened);
  // No one clause's number stands for a page of them.
  return onPage ? { ...own, citation: own.sourceUrl, clauseNumber: undefined } : own;
}

/** The code for images, which is loaded only if they are asked for. */
export async function imagingFor({ images, imageOffset }: GetArgs): Promise<typeof import("./images.ts") | undefined> {
  return images || imageOffset !== undefined ? import("./images.ts") : undefined;
}

function isStatute({ opened }: Cited): boolean {
  return Boolean(kindNamed(opened.kind).hasEditions);
}

function aboutDay(cited: Cited): string {
  return isStatute(cited) ? IN_FORCE_DATES : SEEN_DATES;
}
