import { articleTarget, citationOf, citationOfTarget, clauseKey, documentKey, targetOf } from "../citations/keys.ts";
import type { StatuteReference } from "../citations/statutes.ts";
import { nextPageAction } from "../library/actions.ts";
import { coverageOf } from "../library/coverage.ts";
import { NO_DOCUMENTS, nothingLoaded } from "../library/db-errors.ts";
import { alsoFiledAs } from "../library/describe/copies.ts";
import { editionFieldsOf } from "../library/describe/editions.ts";
import { placedSnippet, type Summary, summaryOf, summaryOfOpened } from "../library/describe/summary.ts";
import { openPart } from "../library/documents/part.ts";
import { linksByDesignation } from "../library/letters/links.ts";
import type { Library } from "../library/library.ts";
import { locate, type Target } from "../library/locate.ts";
import { obtain, resolved } from "../library/obtain.ts";
import { citableLabels, obtainStatute, openProvision } from "../library/statutes/open.ts";
import { targetsOfArticle } from "../library/statutes/supplements.ts";
import { voiceOf } from "../model/sections.ts";
import { excerpt } from "../search/snippet.ts";
import { CONTENTS } from "../sources/egov/ids.ts";
import { kindNamed } from "../sources/index.ts";
import { withoutPart } from "../sources/nta/circulars/clause-number.ts";
import { catalogOf, repeatedCopies } from "../store/catalog.ts";
import { documentsByTarget, headingOf, idsByTarget } from "../store/documents.ts";
import { type LinkRow, linksFrom, linksTo, partOfLabels } from "../store/links.ts";
import { documentsNamed } from "../store/names.ts";
import { urlOf } from "../store/origin.ts";
import { placeAt } from "../store/places.ts";
import { rowText } from "../store/row-texts.ts";
import { ASIDE, fieldOfRow, kindCodeOf, kindOfId } from "../store/rows.ts";
import type { Store } from "../store/store.ts";
import { NtaError } from "../support/errors.ts";
import { invalid } from "../support/invalid-argument.ts";
import { citation, kind, offset } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";
import { kindsIn } from "./definition/values.ts";

const SNIPPET_LENGTH = 110;
const SNIPPET_LEAD = 45;

export const citedBy = defineTool({
  name: "nta_cited_by",
  usage: "cited-by <citation…>",
  examples: ["cited-by 所基通36-30", "cited-by 法法34 --kind tsutatsu"],
  title: "引用している文書を探す",
  description:
    "通達の条項、タックスアンサー、法令の条・項・号（法法34②、所得税法第36条）を引用している文書を、引用箇所つきで返す。条文や通達から、その解説・事例・関連条項をたどるときに使う。",
  help: "ある条文や通達を引用している文書を、引用箇所と一緒に並べます。条文から、その解説や事例をたどれます。",
  group: "read",
  params: {
    citation: {
      ...citation,
      description: "通達の条項、タックスアンサー、または法令の条（所基通36-30、No.1120、法法34）",
    },
    kind,
    limit: { type: "integer", minimum: 1, maximum: 100, default: 50, description: "返す件数" },
    offset,
  },
  async run(args, { library }) {
    const kinds = kindsIn(args.kind);
    const cited = await citedOf(library, await resolved(library, locate(args.citation)), args.citation);
    return library.read(NO_DOCUMENTS, (store) => {
      if (kinds.every((each) => catalogOf(store, each).count === 0))
        throw nothingLoaded(library.location, NO_DOCUMENTS);
      const own = idsByTarget(store, cited.target);
      const all = linksUnderAnyName(store, cited).filter(
        ({ document }) => kinds.includes(kindOfId(document)) && !own.includes(document),
      );
      const citing = new Set(all.map(({ document }) => document));
      const copies = repeatedCopies(store, kinds, (id) => Number(citing.has(id)));
      const links = all.filter(({ document }) => !copies.includes(document));
      const shown = inReadingOrder(links).slice(args.offset, args.offset + args.limit);
      const results = shown
        .map((link) => outsideClaims(store, link))
        .map(({ document, row, start, end }) => {
          const heading = headingOf(store, document);
          const snippet = excerpt(rowText(store, row) ?? "", [{ start, end }], start, SNIPPET_LENGTH, SNIPPET_LEAD);
          return {
            ...summaryOf(heading, urlOf(store, heading)),
            ...editionFieldsOf(store, heading),
            ...placedSnippet(heading.kind, snippet, placeAt(store, row, start)),
            also_filed_as: alsoFiledAs(store, heading),
          };
        });
      const dated = new Set(shown.map(({ document }) => kindNamed(kindOfId(document)).datedCitations));
      const nextOffset = args.offset + args.limit;
      return {
        citation: cited.citation,
        address: cited.address,
        title: cited.title,
        standing: cited.standing,
        count: results.length,
        total: links.length,
        results,
        note: [cited.note, ...dated].join("") || undefined,
        coverage: coverageOf(store, kinds, library),
        next_actions:
          nextOffset < links.length ? [nextPageAction("nta_cited_by", { ...args, offset: nextOffset })] : undefined,
      };
    });
  },
});

/** Of a document's citations of one target, the first that is not in a party's claim, if there is one. */
function outsideClaims<Link extends LinkRow & { document: number }>(store: Store, link: Link): Link {
  const kind = kindNamed(kindOfId(link.document));
  const isClaim = ({ row }: LinkRow): boolean => voiceOf(kind, placeAt(store, row, 0).section) === "claim";
  if (!isClaim(link)) return link;
  return { ...link, ...linksFrom(store, link.document).find((each) => each.target === link.target && !isClaim(each)) };
}

/** A name that fits several documents is a citation of none of them. */
function linksUnderAnyName(store: Store, { target, part, paragraph }: CitedTarget): ReturnType<typeof linksTo> {
  const rows = documentsByTarget(store, target);
  const others = rows.flatMap((row) =>
    (kindNamed(row.kind).names?.of(row) ?? [])
      .filter((name) => documentsNamed(store, row.kind, name).length === 1)
      .map((name) => documentKey(row.kind, name)),
  );
  const articles = rows.flatMap((row) => (kindNamed(row.kind).hasEditions ? targetsOfArticle(store, row) : []));
  const links = [
    ...(paragraph ? [] : [...new Set([target, ...others, ...articles])]).flatMap((each) => linksTo(store, each, part)),
    ...rows.flatMap(({ id }) => linksByDesignation(store, id, paragraph)),
  ];
  return [...new Map(links.map((link) => [link.document, link])).values()];
}

/** Explanations come first, since they say what the cited text means. Within a kind, mere lists of sources come last. */
function inReadingOrder<Link extends { document: number; row: number }>(links: Link[]): Link[] {
  const explains = ({ document }: Link): number => Number(kindNamed(kindOfId(document)).role === "explanation");
  const onlyLists = ({ row }: Link): number => Number(fieldOfRow(row) === ASIDE);
  return links.toSorted(
    (a, b) =>
      explains(b) - explains(a) || kindCodeOf(a.document) - kindCodeOf(b.document) || onlyLists(a) - onlyLists(b),
  );
}

interface CitedTarget {
  target: string;
  citation: string;
  /** The paragraph or item that citations must keep to. */
  part?: string | null;
  /** The same for a letter. */
  paragraph?: string;
  address?: string;
  standing?: Summary["standing"];
  title?: string;
  note?: string;
}

async function citedOf(library: Library, target: Target, typed: string): Promise<CitedTarget> {
  if (target.type === "statute") return citedProvision(library, target.reference, typed);
  if (target.type === "law") {
    if (!target.article) throw invalid("citation", typed, "法令は条まで指定してください", "例: 法法34、所得税法第36条");
    const key = articleTarget(target.name, target.article);
    return { target: key, citation: citationOfTarget(key) };
  }
  try {
    const opened = await obtain(library, target, false);
    const address = target.type === "letter" && target.address ? openPart(opened, target.address).address : undefined;
    const { citation, title, standing } = summaryOfOpened(opened);
    return { target: targetOf(opened), citation, paragraph: address, address, title, standing, note: opened.caveat };
  } catch (error) {
    // Other documents can cite one that we do not hold. Only a clause that surely does not exist is an error.
    if (!(error instanceof NtaError) || !error.code.endsWith("_NOT_FOUND") || error.fields.certain) throw error;
    const key = linkTargetOf(target);
    const isCited = key && (await library.read(NO_DOCUMENTS, (store) => linksTo(store, key).length > 0));
    if (!key || !isCited) throw error;
    return {
      target: key,
      citation: citationOfTarget(key),
      note: "引用されている文書そのものは、ローカル DB にありません。",
    };
  }
}

/** An article can be cited whether or not its statute is loaded. */
async function citedProvision(library: Library, reference: StatuteReference, typed: string): Promise<CitedTarget> {
  const { name = "", division, number, labels } = reference;
  if (number === CONTENTS)
    throw invalid("citation", typed, "法令は条まで指定してください", "例: 法法34、所得税法第36条");
  const whole = await obtainStatute(library, reference, { mayFetch: false }).catch(async (error: unknown) => {
    if (!(error instanceof NtaError) || !error.code.endsWith("_NOT_FOUND") || division === "supplement") throw error;
    // Other documents can cite an article that has since gone.
    const isCited = await library.read(NO_DOCUMENTS, (store) => linksTo(store, articleTarget(name, number)).length > 0);
    if (error.code === "ARTICLE_NOT_FOUND" && !isCited) throw error;
    return error.code === "ARTICLE_NOT_FOUND" ? error.message : undefined;
  });
  const isHeld = typeof whole === "object";
  const narrowed = isHeld
    ? citableLabels(openProvision(whole, reference), whole)
    : division === "main"
      ? labels.filter((label) => /[項号]/.test(label))
      : [];
  const address = narrowed.join(" ") || undefined;
  const key = isHeld && !whole.docId.includes("~") ? targetOf(whole) : articleTarget(name, number);
  const notes = [
    typeof whole === "string" && `${whole}。`,
    address && `${address} と明記して引用する文書だけです。条だけを挙げる文書は、項を付けずに調べられます。`,
  ];
  return {
    target: key,
    part: partOfLabels(narrowed),
    citation: isHeld ? citationOf(whole) : citationOfTarget(key),
    address,
    title: isHeld ? whole.content.title : undefined,
    note: notes.filter(Boolean).join(""),
  };
}

/** What links to a document would point at, where its number alone says so. */
function linkTargetOf(target: Target): string | undefined {
  if (target.type === "document" && (kindNamed(target.kind).isNumbered || kindNamed(target.kind).isRenumbered))
    return documentKey(target.kind, target.docId);
  if (target.type !== "clause") return undefined;
  const { books, number } = target;
  const [book] = books;
  const isOneName = books.length === 1 || books.every(({ family }) => family);
  return book && isOneName ? clauseKey(book.family ?? book.abbr, withoutPart(number)) : undefined;
}
