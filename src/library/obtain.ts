import { citationOf } from "../citations/keys.ts";
import { readStatuteReference, type StatuteReference } from "../citations/statutes.ts";
import type { Book } from "../model/book.ts";
import { EGOV } from "../sources/egov/site.ts";
import { COLLECTIONS, kindNamed } from "../sources/index.ts";
import { bookByAbbr, booksNamed } from "../sources/nta/circulars/books.ts";
import { isNumberOf, NUMBER_HELP, namesAppendix } from "../sources/nta/circulars/clause-number.ts";
import { isForPeople } from "../support/audience.ts";
import { NtaError } from "../support/errors.ts";
import { invalid } from "../support/invalid-argument.ts";
import { referralFor } from "./actions.ts";
import { obtainClause } from "./clauses/open.ts";
import { NO_DOCUMENTS } from "./db-errors.ts";
import { ambiguous } from "./documents/ambiguous.ts";
import { obtainDocument } from "./documents/by-id.ts";
import { documentNamedBy, documentsAtAddress, sitePathsOf } from "./documents/by-url.ts";
import { downloadAction, downloadOfBooks } from "./downloads.ts";
import { obtainLetter } from "./letters/open.ts";
import type { Library } from "./library.ts";
import { CITATION_EXAMPLES, searchInstead, type Target } from "./locate.ts";
import type { OpenedDocument } from "./opened.ts";
import { obtainStatute } from "./statutes/open.ts";

// From what a citation points at to the document itself.

/** The one document that a target names. */
export async function obtain(library: Library, target: Target, mayFetch: boolean): Promise<OpenedDocument> {
  if (target.type === "clause") return obtainCited(library, target.books, target.number, mayFetch);
  if (target.type === "document") return obtainDocument(library, target.kind, target.docId, mayFetch);
  if (target.type === "letter") return obtainLetter(library, target);
  if (target.type === "statute") return obtainStatute(library, target.reference, { mayFetch });
  if (target.type === "address") return obtain(library, await targetAt(library, target.url), mayFetch);
  const referral =
    target.type !== "law"
      ? { hint: "国税庁サイトで確かめてください。" }
      : isForPeople()
        ? { hint: "条約と、旧法などの過去の法令は収録していません。現行の法令なら、正式な題名で指定してください。" }
        : referralFor({ formal: target.name, source_mcp_hint: "houki-egov" });
  throw new NtaError("OUT_OF_SCOPE", `${target.name}は houki-nta では読めません`, referral);
}

/** What is no number names no clause, so its absence is the caller's mistake and not a fact about the book. */
function obtainCited(library: Library, books: Book[], number: string, mayFetch: boolean): Promise<OpenedDocument> {
  return obtainClause(library, books, number, { mayFetch }).catch((error: unknown) => {
    const isAbsent = error instanceof NtaError && error.code === "ARTICLE_NOT_FOUND";
    if (!isAbsent || isNumberOf(books, number) || namesAppendix(number)) throw error;
    const help = `番号は${NUMBER_HELP[(books[0] as Book).numbering]}の形です。`;
    throw invalid("citation", number, "条項の番号として読み取れません", help + searchInstead());
  });
}

/** The address of a statute's page as a reference to the statute. Any other target stays as it is. */
export async function resolved(library: Library, target: Target): Promise<Target> {
  const reference = target.type === "address" && (await referenceAt(library, target.url));
  return reference ? { type: "statute", reference } : target;
}

/** The service's pages are at /law/{id}, or /law/{id}/{revision}, and an article's anchor ends in its number. */
async function referenceAt(library: Library, url: string): Promise<StatuteReference | undefined> {
  const place = sitePathsOf(url, (site) => library.originOf(site)).find(({ site }) => site === EGOV);
  const id = /^\/law\/(\d{3}[A-Z]\w{11})(?:$|[/?])/.exec(place?.path ?? "")?.[1];
  const anchor = URL.parse(url)?.hash ?? "";
  const article = /^#Mp.*-At_([\d_]+)(?:-Pr_(\d+))?/.exec(anchor);
  if (!id || (anchor && !article)) return undefined;
  const number = article ? `第${article[1]?.replaceAll("_", "の")}条${article[2] ? `第${article[2]}項` : ""}` : "目次";
  return readStatuteReference(`${id} ${number}`);
}

async function targetAt(library: Library, url: string): Promise<Target> {
  const page = await referenceAt(library, url);
  if (page) return { type: "statute", reference: page };
  const rows = (await library.readIfUsable(NO_DOCUMENTS, (store) => documentsAtAddress(store, url))) ?? [];
  if (rows.length > 1) throw ambiguous("citation", url, rows);
  const [row] = rows;
  if (row && bookByAbbr(row.taxonomy)) return { type: "clause", books: booksNamed(row.taxonomy), number: row.docId };
  const reference = row && kindNamed(row.kind).hasEditions && readStatuteReference(citationOf(row));
  if (reference) return { type: "statute", reference };
  if (row) return { type: "document", kind: row.kind, docId: row.docId };
  const places = sitePathsOf(url, (site) => library.originOf(site));
  if (places.length === 0) throw invalid("citation", url, "国税庁サイトのアドレスではありません", CITATION_EXAMPLES);
  const named = documentNamedBy(places);
  if (named) return named;
  const collection = COLLECTIONS.find(({ lists }) => places.some(({ path }) => lists?.(path)));
  throw new NtaError("DOC_NOT_FOUND", `ローカル DB に ${url} の文書はありません`, {
    hint: "houki-nta が収録しないページ（目次、様式、パンフレットなど）か、まだ投入していない文書です。",
    retryable: false,
    next_actions: [downloadAction(library.location, collection?.book ? downloadOfBooks([collection.id]) : "download")],
  });
}
