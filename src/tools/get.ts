import { unlessEmpty } from "../arrays.ts";
import { NtaError } from "../errors.ts";
import { bookByAbbr } from "../kinds/books.ts";
import type { Block } from "../kinds/document.ts";
import { KINDS } from "../kinds/index.ts";
import { type DocumentRow, documentByKey, documentsByTarget, neighboursOf } from "../store/documents.ts";
import { type Link, linksFrom, linksIn } from "../store/links.ts";
import type { Store } from "../store/store.ts";
import { dayInJapan, startOfDay } from "../text/dates.ts";
import { citationOf, citationOfTarget, keyOf } from "../text/keys.ts";
import { isRepealed, plainText, wordingHash } from "../text/wording.ts";
import { ANY_DOCUMENT } from "./db-errors.ts";
import type { Library } from "./library.ts";
import { type Held, heldOf, historyOf } from "./lookup/held.ts";
import { documentsAtAddress, locate, obtain, type Target } from "./lookup/locate.ts";
import { blocksInMarkdown, escaped, footer, indexMarkLines, joined, noteLines, quoted } from "./markdown.ts";
import { pageOfText } from "./paging.ts";
import { invalid } from "./params.ts";
import { attachmentsOf } from "./pdf-kinds.ts";
import { provenanceOf } from "./provenance.ts";
import { citation, dayIn, format, page } from "./shared-params.ts";
import { summaryOf } from "./summary.ts";
import { defineTool } from "./tool.ts";
import { SEEN_DATES } from "./wordings.ts";

export const getAnything = defineTool({
  name: "nta_get",
  title: "引用から文書を開く",
  description:
    "引用や URL をそのまま渡して、どの種別の文書でも開く。本文、通達の中での位置、前後の条項、引用している文書、貼り付け用の出典表記を返す。検索結果の citation を読むときはこれを使う。asOf で過去のある日に持っていた文面を返す。",
  params: {
    citation,
    asOf: {
      type: "string",
      description: "この日（日本時間）に DB が持っていた文面を返す（2026-04-01、令和8年4月1日）",
    },
    format: { ...format, default: "json" },
    page,
  },
  reach: "live",
  async run(args, context) {
    const { library } = context;
    const day = args.asOf === undefined ? undefined : pastDay(args.asOf);
    const target = locate(args.citation);
    const onPage = day ? undefined : await clausesOfPage(library, target);
    const current = onPage?.held ?? (await obtain(library, target, !day));
    const held = day ? await library.read(ANY_DOCUMENT, (store) => heldOn(store, current, day)) : current;
    const { title, place = [], issuedAt, issuer, asOf } = held.content;
    const { blocks, next, page: pageNumber, pages } = pageOfText("nta_get", held.content.blocks, args, context);
    const repealed = onPage?.isRepealed ?? (held.kind === "tsutatsu" && isRepealed(held.content));
    const own = summaryOf({ ...held, title, repealed }, held.origin);
    // No one clause's number stands for a page of them.
    const summary = onPage ? { ...own, citation: own.sourceUrl, clauseNumber: undefined } : own;
    const around = onPage
      ? undefined
      : await library.readIfUsable(ANY_DOCUMENT, (store) => surroundingsOf(store, held));
    const book = bookByAbbr(held.taxonomy)?.formal;
    const reference = referenceTo(held, onPage !== undefined);
    if (args.format === "markdown") {
      return joined([
        `# ${onPage ? "" : `${summary.citation} `}${escaped(title)}`,
        place.length > 0 && quoted(escaped(place.join(" > "))),
        day && quoted(`${day} の時点の文面です。${SEEN_DATES}`),
        ...indexMarkLines(held),
        ...blocksInMarkdown(blocks, 2),
        ...noteLines(held),
        ...footer(held, `引用表記: ${escaped(reference)}`),
      ]);
    }
    return {
      ...summary,
      documents: onPage?.documents,
      place: book ? [book, ...place] : [KINDS[held.kind].label],
      issuedAt,
      issuer,
      basis: asOf,
      text: plainText(blocks),
      page: pageNumber,
      pages,
      ...{ previous: null, next: null, cites: [], ...around },
      attachedPdfs: unlessEmpty(attachmentsOf(held)),
      reference,
      asOf: day,
      note: day && SEEN_DATES,
      fetchedAt: held.fetchedAt,
      ...provenanceOf(held),
      legal_status: KINDS[held.kind].legal,
      next_actions: unlessEmpty(next),
    };
  },
});

interface Mention {
  citation: string;
  title?: string;
}

/** The line that a memo would cite the document with. */
function referenceTo({ kind, taxonomy, docId, content, origin, path, fetchedAt }: Held, isWholePage: boolean): string {
  const book = bookByAbbr(taxonomy)?.formal;
  const label = kind === "tax-answer" ? `タックスアンサー No.${docId}` : KINDS[kind].label;
  const name = book ? book + (isWholePage ? "" : docId) : label;
  const seenOn = dayInJapan(fetchedAt).replace(/(\d+)-0?(\d+)-0?(\d+)/, "$1年$2月$3日");
  return `国税庁 ${name}${content.title && `「${content.title}」`}（${origin}${path}、${seenOn}取得）`;
}

function mentionOf(row: DocumentRow): Mention {
  return { citation: citationOf(row), title: row.title };
}

/** The address of a circular's page opens all the clauses on it. */
async function clausesOfPage(
  library: Library,
  target: Target,
): Promise<{ held: Held; documents: Mention[]; isRepealed: boolean } | undefined> {
  if (target.type !== "address") return undefined;
  return library.readIfUsable(ANY_DOCUMENT, (store) => {
    const rows = documentsAtAddress(store, target.url);
    const clauses = rows.map((row) => heldOf(store, row));
    const [first] = clauses;
    if (!first || clauses.length === 1) return undefined;
    const blocks = clauses.flatMap((clause): Block[] => [
      { type: "heading", level: 2, text: `${citationOf(clause)} ${clause.content.title}`.trim() },
      ...clause.content.blocks,
    ]);
    const place = first.content.place ?? [];
    return {
      held: { ...first, content: { title: place.at(-1) ?? "", place, blocks } },
      documents: rows.map(mentionOf),
      isRepealed: rows.every(({ repealed }) => repealed),
    };
  });
}

function surroundingsOf(
  store: Store,
  held: Held,
): { previous: Mention | null; next: Mention | null; cites: Mention[] } | undefined {
  const row = documentByKey(store, keyOf(held));
  if (!row) return undefined;
  const [previous, next] = row.kind === "tsutatsu" && !row.appendix ? neighboursOf(store, row) : [];
  return {
    previous: previous ? mentionOf(previous) : null,
    next: next ? mentionOf(next) : null,
    // Links are kept for the current wording only.
    cites: citesOf(store, row, wordingHash(held.content) === row.hash ? linksFrom(store, row.id) : linksIn(held)),
  };
}

function citesOf(store: Store, row: DocumentRow, links: Link[]): Mention[] {
  const cites = new Map<string, Mention>();
  for (const { target, through } of links) {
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

/** The wording held at the end of a day in Japan. */
function heldOn(store: Store, current: Held, day: string): Held {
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
    orphanedAt: event.change === "withdrawn" ? event.at : null,
    isPageDead: false,
  };
}
