import { citationOf, keyOf } from "../../citations/keys.ts";
import { readStatuteReference } from "../../citations/statutes.ts";
import { foldCited } from "../../japanese/fold.ts";
import { NO_DOCUMENTS } from "../../library/db-errors.ts";
import { placeOf } from "../../library/describe/summary.ts";
import { comparableTitle, documentsTitled, sharedTitle } from "../../library/documents/by-title.ts";
import { letterNamedBy } from "../../library/letters/target.ts";
import type { Library } from "../../library/library.ts";
import { plainHeading } from "../../library/shelves/labels.ts";
import { NtaError, refusal, unlessRefused } from "../../support/errors.ts";
import { endsOf, type Group, HAS_WORDS, hyphenatedRange, namesHeadings, rangeBetween, sectionNamed } from "./groups.ts";
import { citationsInList } from "./lists.ts";
import { type Cited, openCited } from "./open.ts";

// Works out what a request to `get` stands for, when it may be more than one plain citation.

type Found = Cited | Group;

/** One citation of a request, and what came of it. */
export interface Asked {
  citation: string;
  found: Found | NtaError;
}

const ENDS_IN_HEADING = /\d[編章節款目](?:の\d+)*$/;

/** `refused` is the error of a plain citation that has been tried already. */
export async function gather(
  library: Library,
  request: string | string[],
  asOf?: string,
  refused?: NtaError,
): Promise<Cited | Asked[]> {
  const gatherer = new Gatherer(library, asOf);
  if (typeof request !== "string") {
    const asked: Asked[] = [];
    for (const each of request) asked.push(...(await gatherer.all(each)));
    return asked;
  }
  if (refused) gatherer.opened.set(request, Promise.resolve(refused));
  const asked = await gatherer.all(request);
  const { found } = asked[0] as Asked;
  if (asked.length > 1 || "rows" in found) return asked;
  if (found instanceof NtaError) throw found;
  return found;
}

class Gatherer {
  /** A text is tried in several roles, and must be fetched only once. */
  readonly opened = new Map<string, Promise<Cited | NtaError>>();

  constructor(
    private readonly library: Library,
    private readonly asOf?: string,
  ) {}

  async all(text: string): Promise<Asked[]> {
    const only = (found: Found | NtaError): Asked[] => [{ citation: text, found }];
    const whole = await this.asWhole(text).catch(refusal);
    if (whole) return only(whole);
    const citations = await citationsInList(text, (each) => this.attempt(each));
    if (citations.length <= 1 || (await this.isCitedWithTitle(text))) return only(await this.one(text).catch(refusal));
    const asked: Asked[] = [];
    for (const citation of citations) asked.push({ citation, found: await this.one(citation).catch(refusal) });
    const documents = asked.flatMap(({ found }) => ("opened" in found ? found : []));
    const kept = asked.filter(({ citation, found }) => !(found instanceof NtaError && isTitleOf(documents, citation)));
    if (kept.some(({ found }) => found instanceof NtaError)) {
      const titled = await this.titled(text).catch(refusal);
      return titled ? only(titled) : kept;
    }
    // Two names of one document, or two paragraphs of one article, are one citation.
    const isOne = documents.length === kept.length && new Set(documents.map(({ whole }) => keyOf(whole))).size === 1;
    const together = isOne && (await this.attempt(text));
    return together ? only(together) : kept;
  }

  /** Whether a text is one citation and that document's title, which may have commas and citations of its own. */
  private async isCitedWithTitle(text: string): Promise<boolean> {
    const cited = HAS_WORDS.test(text) ? await this.attempt(text) : undefined;
    const title = cited && foldCited(cited.whole.content.title);
    if (!title || !foldCited(text).includes(title)) return false;
    const rest = foldCited(text).replace(title, " ");
    return (await citationsInList(rest, (each) => this.attempt(each))).length === 1;
  }

  /** What has spaces, commas or citations within it, and is one thing all the same. */
  private async asWhole(text: string): Promise<Found | undefined> {
    if (namesHeadings(text)) {
      const section = await sectionNamed(this.library, text).catch(refusal);
      // The circular on 酒税 has headings in its numbers.
      if (!(section instanceof NtaError)) return section ?? this.attempt(text);
    }
    if (endsOf(text)) return undefined;
    const reference = readStatuteReference(text);
    const provision = reference && !reference.unread ? await this.attempt(text) : undefined;
    // A repealed article opens whatever follows its number.
    if (provision) return provision.opened.address || reference?.labels.length === 0 ? provision : undefined;
    // As `browse` names it: 所法 附則 平28法15.
    const supplement = /^\S+ 附則 \S+$/.test(text) ? await unlessRefused(sectionNamed(this.library, text)) : undefined;
    if (supplement) return supplement;
    if (!HAS_WORDS.test(text)) return undefined;
    // A title can name an article, and is not a citation of it.
    return (letterNamedBy(text)?.letter.title && (await this.attempt(text))) || this.titled(text);
  }

  private async one(text: string): Promise<Found> {
    const { library } = this;
    const ends = endsOf(text);
    if (ends) return this.range(text, ends);
    if (namesHeadings(text)) {
      const section = await sectionNamed(library, text).catch(refusal);
      if (section && "rows" in section) return section;
      if (section && ENDS_IN_HEADING.test(plainHeading(text))) throw section;
    }
    const cited = await this.open(text);
    if (!(cited instanceof NtaError)) return cited;
    // Whoever cites a decision by its volume alone wants one of them, and not all.
    if (cited.code === "DOC_NOT_FOUND" && cited.fields.candidates) throw cited;
    const section = (await hyphenatedRange(library, text)) ?? (await sectionNamed(library, text).catch(refusal));
    if (section && "rows" in section) return section;
    const titled = await this.titled(text);
    if (titled) return titled;
    throw section?.code === "INVALID_ARGUMENT" && !cited.fields.candidates ? section : cited;
  }

  /** Articles that were repealed together are one document, whose number is a range. */
  private async range(text: string, ends: [string, string]): Promise<Found> {
    const range = await rangeBetween(this.library, ...ends).catch(refusal);
    if ("rows" in range && range.rows.length > 1) return range;
    const cited = await this.attempt(text);
    if (cited?.whole.docId.includes("~")) return cited;
    return "rows" in range ? range : ((await this.titled(text)) ?? orThrow<Found>(range));
  }

  private async titled(text: string): Promise<Cited | undefined> {
    const rows = await this.library.readIfUsable(NO_DOCUMENTS, (store) => documentsTitled(store, text));
    if (rows && rows.length > 1) throw sharedTitle(text, rows);
    return rows?.[0] && orThrow(await this.open(citationOf(rows[0])));
  }

  private open(text: string): Promise<Cited | NtaError> {
    return this.opened.getOrInsertComputed(text, () => openCited(this.library, text, this.asOf).catch(refusal));
  }

  private async attempt(text: string): Promise<Cited | undefined> {
    const cited = await this.open(text);
    return cited instanceof NtaError ? undefined : cited;
  }
}

/** Whether words only repeat some of the title or the place of a document that is cited with them. */
function isTitleOf(documents: Cited[], words: string): boolean {
  return (
    !/^[\d\s-]*$/.test(words) &&
    documents.some(({ whole }) =>
      comparableTitle(placeOf(whole).join("") + whole.content.title).includes(comparableTitle(words)),
    )
  );
}

function orThrow<Value>(result: Value | NtaError): Value {
  if (result instanceof NtaError) throw result;
  return result;
}
