import { documentKey } from "../../citations/keys.ts";
import type { Document, TableChange } from "../../model/document.ts";
import { ATTACHMENTS, kindNamed } from "../../sources/index.ts";
import { bookletAt, listedPdf } from "../../store/attachments.ts";
import { contentOf, documentByKey, documentsAt } from "../../store/documents.ts";
import { originOf } from "../../store/origin.ts";
import { pageRow, storedFile } from "../../store/pages.ts";
import type { Store } from "../../store/store.ts";
import { NtaError } from "../../support/errors.ts";
import { isPdf } from "../../support/paths.ts";
import { NO_DOCUMENTS } from "../db-errors.ts";
import { sitePathsOf } from "../documents/by-url.ts";
import type { Library } from "../library.ts";
import { lookUpLive, openFetched } from "../live.ts";
import { type OpenedDocument, openStored } from "../opened.ts";

const { site } = kindNamed(ATTACHMENTS.kind);

/** The text of the PDF at an address. Undefined if it is no PDF, or its `#page=` is where a question begins. */
export async function pdfAtAddress(
  library: Library,
  url: string,
): Promise<{ opened: OpenedDocument; page?: string } | undefined> {
  const { pathname = "", hash = "" } = URL.parse(url) ?? {};
  if (!isPdf(pathname)) return undefined;
  const recorded = await library.readIfUsable(NO_DOCUMENTS, (store) => originOf(store, site));
  const [path] = [library.originOf(site), recorded].flatMap((origin) =>
    sitePathsOf(url, () => origin).flatMap((place) => (place.site === site ? place.path : [])),
  );
  if (!path) return undefined;
  const opensQuestion = (store: Store): boolean =>
    documentsAt(store, path + hash).some((row) => !row.withdrawnAt && !row.appendix);
  if (hash && (await library.readIfUsable(NO_DOCUMENTS, opensQuestion))) return undefined;
  const page = /^#page=(\d+)/.exec(hash)?.[1];
  return { opened: await obtainPdf(library, path), page: page && `${page}ページ` };
}

/** From the DB, or else from the site, and then it is kept. */
export async function obtainPdf(library: Library, path: string): Promise<OpenedDocument> {
  const known = await library.readIfUsable(NO_DOCUMENTS, (store) => {
    const row = documentByKey(store, documentKey(ATTACHMENTS.kind, path));
    const booklet = bookletAt(store, path);
    if (booklet) return { reading: pagesOfBooklet(store, openStored(store, booklet)) };
    return row ? { reading: openStored(store, row) } : { listed: listedPdf(store, path) };
  });
  if (known?.reading) return known.reading;
  return lookUpLive(library, ATTACHMENTS, async (live) => {
    const page = await live.fetch(path, known?.listed).catch((error: unknown) => {
      if (!(error instanceof NtaError && error.code === "INTERNAL_ERROR")) throw error;
      throw new NtaError("SOURCE_API_ERROR", `PDF を読み取れません（${error.fields.detail?.cause}）`, error.fields);
    });
    if ("documents" in page) return openFetched(page.documents[0] as Document, page.fetchedAt, live);
    const url = live.site.origin + path;
    throw new NtaError("DOC_NOT_FOUND", `${url} は${site.label}サイトにありません`, {
      retryable: false,
      detail: { status: page.missingCode, url },
    });
  });
}

/** A booklet is searched by its questions, so its pages are not kept a second time. */
async function pagesOfBooklet(store: Store, first: OpenedDocument): Promise<OpenedDocument> {
  const { path } = first;
  const row = pageRow(store, site, path);
  const file = row && storedFile(store, row, { site, origin: first.origin });
  if (!file) throw new NtaError("DOC_NOT_FOUND", `ローカル DB に ${first.origin}${path} のファイルがありません`);
  const { documents } = await kindNamed(ATTACHMENTS.kind).read({
    collection: ATTACHMENTS,
    listed: { path, label: "", superseded: first.content.superseded },
    listedPaths: new Set(),
    file: async () => file,
    part: async () => undefined,
  });
  const { origin, fetchedAt, isPageDead } = first;
  return {
    ...(documents[0] as Document),
    origin,
    url: origin + path,
    fetchedAt,
    isPageDead,
    withdrawnAt: null,
    source: "db",
  };
}

/** What the 新旧対照表 that were read say, among a document's attachments or in the document itself. */
export function tableChangesOf(
  store: Store | undefined,
  { content, origin, url }: OpenedDocument,
): (TableChange & { sourceUrl: string })[] {
  const located = (changes: TableChange[] = [], at: string) =>
    changes.map((change) => ({ ...change, sourceUrl: `${at}#page=${change.page}` }));
  const attached = (content.pdfs ?? []).flatMap(({ href }) => {
    const row = store && documentByKey(store, documentKey(ATTACHMENTS.kind, href));
    return row ? located(contentOf(store, row.id).changes, origin + href) : [];
  });
  return [...located(content.changes, url), ...attached];
}

export function isPdfRead(store: Store, path: string): boolean {
  return documentByKey(store, documentKey(ATTACHMENTS.kind, path)) !== undefined;
}
