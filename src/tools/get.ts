import { citationOf, citationOfTarget, keyOf } from "../citations/keys.ts";
import { dayInJapan, startOfDay } from "../japanese/dates.ts";
import { documentsAtAddress } from "../library/addresses.ts";
import { pdfAtAddress } from "../library/attachments.ts";
import { editionOf, questionInEdition } from "../library/booklets.ts";
import { NO_DOCUMENTS } from "../library/db-errors.ts";
import { letterLinkedAs } from "../library/letters/links.ts";
import type { Library } from "../library/library.ts";
import { locate, obtain, resolved, type Target } from "../library/locate.ts";
import { historyOf, type OpenedDocument, openStored } from "../library/opened.ts";
import { openPart } from "../library/part.ts";
import type { CitedProvision } from "../library/statutes/cites.ts";
import { citableLabels, obtainStatute, openProvision } from "../library/statutes/open.ts";
import type { Below } from "../library/statutes/related.ts";
import { legalStatusOf, placeOf, summaryOfOpened } from "../library/summary.ts";
import type { Block } from "../model/document.ts";
import { sectionsIn, withClaimsMarked } from "../model/sections.ts";
import { plainText, wordingHash } from "../model/wording.ts";
import { attachmentsOf } from "../render/attachments.ts";
import { belowInMarkdown } from "../render/below.ts";
import { SEEN_DATES } from "../render/diffs.ts";
import { escaped, inMarkdown, quoted, sourceLines } from "../render/markdown.ts";
import { pageOfText } from "../render/paging.ts";
import { provenanceOf } from "../render/provenance.ts";
import { SHOWN } from "../render/shown.ts";
import { underlinesShown } from "../render/underlines.ts";
import { inFull } from "../sources/egov/ids.ts";
import { kindNamed } from "../sources/index.ts";
import { isDesignation } from "../sources/nta/designations.ts";
import { type DocumentRow, documentByKey, documentsByTarget, neighboursOf } from "../store/documents.ts";
import { type Link, linksFrom, linksIn } from "../store/links.ts";
import type { Store } from "../store/store.ts";
import { unlessEmpty } from "../support/arrays.ts";
import { NtaError } from "../support/errors.ts";
import { invalid } from "../support/invalid-argument.ts";
import { citation, dayIn, format, page } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";
import { amendmentsOf, changesInMarkdown } from "./pdf-text.ts";

const IN_FORCE_DATES =
  "その日に施行されていた版の条文です。どの年分や事業年度に適用されるかは、附則で確かめてください。前後の条と、政令・省令や解釈の一覧は、現在の DB によるものです。";

export const getAnything = defineTool({
  name: "nta_get",
  usage: "get <citation…>",
  examples: [
    "get 所基通36-30 --text",
    "get No.1120",
    'get "法人税基本通達9-2-32(1)"',
    "get 事務運営指針 shotoku/shinkoku/170331 第1章",
  ],
  title: "引用から文書を開く",
  description:
    "引用や URL をそのまま渡して、どの種別の文書でも開く。本文、通達の中での位置、前後の条項、引用している文書、貼り付け用の出典表記を返す。PDF の URL ならページごとの文面を返す。検索結果の citation を読むときはこれを使う。引用の後ろに段落の番号（(1)イ、注1、3-8、第1の2）を付けると、その箇所だけを返す。法令は 法法34②、所得税法第89条第1項 のように項・号まで指定でき、政令・省令の条と解釈する通達も返す。asOf である日の文面（法令は施行中の条文）を返す。",
  help: "引用や URL をそのまま渡すと、どの種別の文書でも開きます。後ろに段落の番号（(1)イ、注1、第1の2）や項・号（法法34②）を付けると、その箇所だけが出ます。法令には、その条を受けた政令・省令と、解釈する通達も付きます。",
  group: "read",
  params: {
    citation,
    asOf: {
      type: "string",
      description:
        "法令はこの日に施行されていた条文を、ほかの文書はこの日に DB が持っていた文面を返す（2026-04-01、令和8年4月1日）",
    },
    format: { ...format, default: "json" },
    page,
    images: {
      type: "boolean",
      description: "算式や図の画像も返す（10 件まで）",
      help: "算式や図の画像をファイルに保存する",
    },
    imageOffset: { type: "integer", minimum: 0, description: "先頭から飛ばす画像の数" },
  },
  reach: "live",
  async run(args, context) {
    const { library } = context;
    const target = await resolved(library, locate(args.citation));
    const isStatute = target.type === "statute";
    const day = args.asOf === undefined ? undefined : isStatute ? dayIn("asOf", args.asOf) : pastDay(args.asOf);
    const aboutDay = isStatute ? IN_FORCE_DATES : SEEN_DATES;
    const pdf = day ? undefined : await pdfOf(library, target);
    const onPage = day || pdf ? undefined : await clausesOfPage(library, target);
    const whole = pdf?.opened ?? onPage?.opened ?? (await obtainAsOf(library, target, day));
    const provision = isStatute ? openProvision(whole, target.reference) : whole;
    const address = target.address ?? pdf?.page;
    const opened = address ? openPart(provision, address) : provision;
    const { title, place = [], issuedAt, issuer, asOf } = opened.content;
    const {
      blocks: paged,
      next,
      page: pageNumber,
      pages,
    } = pageOfText("nta_get", opened.content.blocks, args, context);
    const blocks = withClaimsMarked(kindNamed(opened.kind), paged);
    const own = summaryOfOpened(opened);
    // No one clause's number stands for a page of them.
    const summary = onPage ? { ...own, citation: own.sourceUrl, clauseNumber: undefined } : own;
    const around = onPage
      ? undefined
      : await library.readIfUsable(NO_DOCUMENTS, (store) => surroundingsOf(store, opened));
    const joined = isStatute && (args.page ?? 1) === 1 ? await joinedTo(library, whole, opened) : undefined;
    const reference = referenceTo(opened, onPage !== undefined);
    const { actions, ...amendments } =
      (args.page ?? 1) > 1 ? { actions: [] } : await amendmentsOf(library, opened, context.paged);
    const imaging = args.images || args.imageOffset !== undefined ? await import("./get-images.ts") : undefined;
    const images = await imaging?.deliverImages(opened, blocks, args, context);
    if (imaging) opened.hasImagesDelivered = true;
    if (args.format === "markdown") {
      return inMarkdown(opened, blocks, {
        head: [
          `# ${onPage ? "" : `${summary.citation} `}${escaped(title)}`,
          place.length > 0 && quoted(escaped(place.join(" > "))),
          editionOf(opened).edition && quoted(`版: ${escaped(asOf ?? "")}`),
          opened.address && quoted(`該当箇所: ${escaped(opened.address)}（前提となる見出しと文を含む抜粋）`),
          day && quoted(`${day} の時点の文面です。${aboutDay}`),
        ],
        closing: [
          ...(joined ? belowInMarkdown(joined) : changesInMarkdown(amendments)),
          ...(imaging?.imagesInMarkdown(images ?? []) ?? []),
        ],
        footer: sourceLines(opened, `引用表記: ${escaped(reference)}`),
      });
    }
    return {
      [SHOWN]: { opened, whole, blocks: underlinesShown(blocks) },
      ...summary,
      address: opened.address,
      documents: onPage?.documents,
      place: placeOf(opened),
      issuedAt,
      issuer,
      basis: asOf,
      ...editionOf(opened),
      sections: unlessEmpty(sectionsIn(opened.content.blocks)),
      text: plainText(underlinesShown(blocks)),
      images,
      ...amendments,
      page: pageNumber,
      pages,
      ...{ previous: null, next: null, cites: [], ...around, ...joined },
      attachedPdfs: unlessEmpty(attachmentsOf(opened)),
      reference,
      asOf: day,
      note: day && aboutDay,
      fetchedAt: opened.fetchedAt,
      ...provenanceOf(opened),
      legal_status: legalStatusOf(opened),
      next_actions: unlessEmpty([...next, ...actions]),
    };
  },
});

interface Mention {
  citation: string;
  title?: string;
}

/** The line that a memo would cite the document with. */
function referenceTo(opened: OpenedDocument, isWholePage: boolean): string {
  const { docId, content, url, fetchedAt, address } = opened;
  const { hasBooks, isNumbered, site, names } = kindNamed(opened.kind);
  const number = hasBooks ? docId : ` ${citationOf(opened)}`;
  const name =
    names?.of({ ...opened, issuedAt: content.issuedAt })[0] ??
    questionInEdition(opened) ??
    placeOf(opened)[0] + (isNumbered && !isWholePage ? number : "");
  const seenOn = inJapanese(dayInJapan(fetchedAt));
  if (content.edition) {
    const provision = `${name}${inFull(docId)}${address?.replace(/ |#\d+/g, "") ?? ""}`;
    return `${provision}（${inJapanese(content.edition.enforcedOn)}施行の版。${site.label} ${url}、${seenOn}取得）`;
  }
  return `${site.label} ${name}${content.title && `「${content.title}」`}${address ?? ""}（${url}、${seenOn}取得）`;
}

function inJapanese(day: string): string {
  return day.replace(/(\d+)-0?(\d+)-0?(\d+)/, "$1年$2月$3日");
}

function mentionOf(row: DocumentRow): Mention {
  return { citation: citationOf(row), title: row.title };
}

/** An index can list a PDF by its title. If the file cannot be had, that title is still an answer. */
async function pdfOf(library: Library, target: Target): ReturnType<typeof pdfAtAddress> {
  if (target.type !== "address") return undefined;
  return pdfAtAddress(library, target.url).catch(async (error: unknown) => {
    const isOutOfReach = error instanceof NtaError && (error.fields.retryable || error.code === "DOC_NOT_FOUND");
    const listed = await library.readIfUsable(NO_DOCUMENTS, (store) => documentsAtAddress(store, target.url));
    if (!isOutOfReach || !listed?.length) throw error;
    return undefined;
  });
}

/** The address of a circular's page opens all the clauses on it. */
async function clausesOfPage(
  library: Library,
  target: Target,
): Promise<{ opened: OpenedDocument; documents: Mention[] } | undefined> {
  if (target.type !== "address") return undefined;
  return library.readIfUsable(NO_DOCUMENTS, (store) => {
    const rows = documentsAtAddress(store, target.url);
    const clauses = rows.map((row) => openStored(store, row));
    const [first] = clauses;
    if (!first || clauses.length === 1) return undefined;
    const blocks = clauses.flatMap((clause): Block[] => [
      { type: "heading", level: 2, text: `${citationOf(clause)} ${clause.content.title}`.trim() },
      ...clause.content.blocks,
    ]);
    const place = first.content.place ?? [];
    return {
      opened: {
        ...first,
        deleted: rows.every(({ deleted }) => deleted),
        content: { title: place.at(-1) ?? "", place, blocks },
      },
      documents: rows.map(mentionOf),
    };
  });
}

/** What an article refers to, and what stands below it. The links that lead to it are those of today's texts. */
async function joinedTo(
  library: Library,
  whole: OpenedDocument,
  opened: OpenedDocument,
): Promise<{ cites: CitedProvision[] } & Partial<Below>> {
  const [{ provisionsCited }, { below }] = await Promise.all([
    import("../library/statutes/cites.ts"),
    import("../library/statutes/related.ts"),
  ]);
  const { blocks } = opened.content;
  const joined = await library.readIfUsable(NO_DOCUMENTS, (store) => ({
    cites: provisionsCited(store, whole, blocks),
    ...below(store, whole, citableLabels(opened, whole)),
  }));
  return joined ?? { cites: provisionsCited(undefined, whole, blocks) };
}

function surroundingsOf(
  store: Store,
  opened: OpenedDocument,
): { previous: Mention | null; next: Mention | null; cites: Mention[] } | undefined {
  const row = documentByKey(store, keyOf(opened));
  if (!row) return undefined;
  const [previous, next] =
    (kindNamed(row.kind).hasBooks || kindNamed(row.kind).isRenumbered) && !row.appendix ? neighboursOf(store, row) : [];
  return {
    previous: previous ? mentionOf(previous) : null,
    next: next ? mentionOf(next) : null,
    // Links are kept for the current wording only.
    cites: opened.content.edition
      ? []
      : citesOf(store, row, wordingHash(opened.content) === row.hash ? linksFrom(store, row.id) : linksIn(opened)),
  };
}

function citesOf(store: Store, row: DocumentRow, links: Link[]): Mention[] {
  const cites = new Map<string, Mention>();
  for (const { target, through } of links) {
    if (isDesignation(target)) {
      const letter = letterLinkedAs(store, target);
      if (letter && letter.id !== row.id) cites.set(citationOf(letter), mentionOf(letter));
      continue;
    }
    const cited = documentsByTarget(store, target, through ?? target);
    const mentions =
      cited.length > 0
        ? cited.filter(({ id }) => id !== row.id).map(mentionOf)
        : [target, through ?? target].map((each) => ({ citation: citationOfTarget(each) }));
    for (const mention of mentions) cites.set(mention.citation, mention);
  }
  return [...cites.values()];
}

function pastDay(value: string): string {
  const day = dayIn("asOf", value);
  if (day > dayInJapan(new Date().toISOString()))
    throw invalid("asOf", value, "未来の日付です", "今日までの日付を指定してください。");
  return day;
}

/** A statute as it was in force on a day, and any other document as we held it. */
async function obtainAsOf(library: Library, target: Target, day: string | undefined): Promise<OpenedDocument> {
  if (target.type === "statute") return obtainStatute(library, target.reference, { mayFetch: true, day });
  const current = await obtain(library, target, !day);
  return day ? library.read(NO_DOCUMENTS, (store) => asSeenOn(store, current, day)) : current;
}

/** The wording held at the end of a day in Japan. */
function asSeenOn(store: Store, current: OpenedDocument, day: string): OpenedDocument {
  const events = historyOf(store, current);
  const event = events.findLast(({ at }) => at < startOfDay(day, 1));
  if (!event) {
    const firstSeen = dayInJapan(events[0]?.at ?? current.fetchedAt);
    throw new NtaError(
      "DOC_NOT_FOUND",
      `${day} の時点の ${citationOf(current)} の文面は不明です（この DB が初めて取得したのは ${firstSeen}）`,
      {
        hint: SEEN_DATES,
        retryable: false,
        status: "unknown",
        first_seen: firstSeen,
      },
    );
  }
  return {
    ...current,
    content: event.content,
    fetchedAt: event.at,
    withdrawnAt: event.change === "withdrawn" ? event.at : null,
    isPageDead: false,
  };
}
