import { citationOf, keyOf } from "../../citations/keys.ts";
import { dayInJapan, startOfDay, today } from "../../japanese/dates.ts";
import { NO_DOCUMENTS } from "../../library/db-errors.ts";
import { documentsAtAddress } from "../../library/documents/by-url.ts";
import { openPart } from "../../library/documents/part.ts";
import { pdfAtAddress } from "../../library/files/pdfs.ts";
import type { Library } from "../../library/library.ts";
import { locate, type Target } from "../../library/locate.ts";
import { obtain, resolved } from "../../library/obtain.ts";
import { historyOf, type OpenedDocument, openStored } from "../../library/opened.ts";
import { obtainStatute, openProvision } from "../../library/statutes/open.ts";
import type { Block } from "../../model/document.ts";
import { withoutRepeatMark, withRepeatMark } from "../../model/ids.ts";
import { SEEN_DATES } from "../../render/diffs.ts";
import { kindNamed } from "../../sources/index.ts";
import { documentByKey } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";
import { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { dayIn } from "../definition/values.ts";
import { type Mention, mentionOf } from "./surroundings.ts";

/** What one citation opens. */
export interface Cited {
  /** The part that was cited, and the document that it is of. */
  opened: OpenedDocument;
  whole: OpenedDocument;
  /** The day whose wording was asked for. */
  day?: string;
  /** For the address of a page with several clauses: those. */
  onPage?: Mention[];
}

export async function openCited(library: Library, citation: string, asOf?: string): Promise<Cited> {
  const target = await resolved(library, locate(citation));
  const isStatute = target.type === "statute";
  const day = asOf === undefined ? undefined : isStatute ? dayIn("asOf", asOf) : pastDay(asOf);
  const reading = day ? undefined : await pdfOf(library, target);
  const pdf = reading instanceof NtaError ? undefined : reading;
  const onPage = day || pdf ? undefined : await clausesOfPage(library, target);
  const whole = pdf?.opened ?? onPage?.opened ?? (await withNamesakes(library, await obtainAsOf(library, target, day)));
  if (reading instanceof NtaError) {
    whole.isPdfOutOfReach = true;
    whole.notes = [...(whole.notes ?? []), `PDF を取得できなかったため、中身は読めていません（${reading.message}）。`];
  }
  const provision = isStatute ? openProvision(whole, target.reference) : whole;
  const address = target.address ?? pdf?.page;
  return { opened: address ? openPart(provision, address) : provision, whole, day, onPage: onPage?.documents };
}

/** A book can print one number twice, over different texts. Whoever opens one is told of the other. */
async function withNamesakes(library: Library, opened: OpenedDocument): Promise<OpenedDocument> {
  if (!kindNamed(opened.kind).hasBooks) return opened;
  const number = withoutRepeatMark(opened.docId);
  const others = await library.readIfUsable(NO_DOCUMENTS, (store) => {
    const named: string[] = [];
    for (let repeat = number === opened.docId ? 2 : 1; ; repeat++) {
      const row = documentByKey(store, keyOf({ ...opened, docId: withRepeatMark(number, repeat) }));
      if (!row) return named;
      if (row.docId !== opened.docId && !row.withdrawnAt)
        named.push(citationOf(row) + (row.title && `「${row.title}」`));
    }
  });
  if (!others?.length) return opened;
  return { ...opened, notes: [...(opened.notes ?? []), `同じ番号で、別の文面も載っています: ${others.join("、")}`] };
}

/** An index can list a PDF by its title. If the file cannot be had, that title is still an answer, with the cause. */
async function pdfOf(library: Library, target: Target): Promise<Awaited<ReturnType<typeof pdfAtAddress>> | NtaError> {
  if (target.type !== "address") return undefined;
  return pdfAtAddress(library, target.url).catch(async (error: unknown) => {
    const isOutOfReach = error instanceof NtaError && (error.fields.retryable || error.code === "DOC_NOT_FOUND");
    const listed = await library.readIfUsable(NO_DOCUMENTS, (store) => documentsAtAddress(store, target.url));
    if (!isOutOfReach || !listed?.length) throw error;
    return error;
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

function pastDay(value: string): string {
  const day = dayIn("asOf", value);
  if (day > today()) throw invalid("asOf", value, "未来の日付です", "今日までの日付を指定してください。");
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
