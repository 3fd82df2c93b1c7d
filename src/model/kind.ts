import type { Book } from "./book.ts";
import type { Content, Document, Identity, KindName } from "./document.ts";
import type { EntryFiles, Listed, Listing, Reading } from "./entry.ts";
import type { Filed, Filing } from "./filing.ts";
import type { LegalStatus } from "./legal-status.ts";
import type { Section, Stretch } from "./sections.ts";
import type { Site, SiteFile } from "./site.ts";
import { isTax, TAXES, type Tax } from "./taxes.ts";

/** Index pages that are read together. A document that none of them lists any more is withdrawn. */
export interface Collection {
  /** Keys its entries in the DB, so it never changes. */
  id: string;
  kind: KindName;
  label: string;
  indexes: string[];
  /** Links of an index that are indexes themselves. */
  subindexes?: RegExp;
  /** Whether a link of an index leads to one of this collection's pages. */
  lists?(path: string): boolean;
  /** For documents that move between pages: whether one could be on a listed page, to judge by the index alone. */
  couldHold?(listed: Listed, docId: string): boolean;
  /** A download takes collections in this order, from 1 for the most used. Those without come last. */
  priority?: number;
  /** Set when every document of the collection has this taxonomy. */
  taxonomy?: string;
  book?: Book;
  /** Naming its kind does not download it, and coverage does not miss it, until it is asked for itself. */
  isOptional?: boolean;
  /** `doctor` reads this one of its kind, in place of the first. */
  isSample?: boolean;
  /** An index that is a dead link counts as `missing`, like any page, and not as a failure. What it listed stays. */
  toleratesDeadIndexes?: boolean | RegExp;
  /**
   * Its indexes lead to one file, the current edition of a booklet. Once they no longer do, we cannot tell that the
   * edition we hold is current, so its documents are withdrawn.
   */
  listsCurrentEdition?: boolean;
  /** It has no index. It holds the PDFs that someone has asked to read, and is never incomplete. */
  holdsAttachments?: boolean;
  /** Its indexes overlap those of other kinds. A page that a kind with a lower code holds is left to that kind. */
  yieldsPages?: boolean;
  /** Its indexes group their links under headings, which `browse` keeps. */
  hasHeadings?: boolean;
  /** Adds to the entries what shows only when all the indexes are read together, such as which edition is the latest. */
  collate?(entries: Listed[]): Promise<Listed[]>;
}

/** What a kind's documents are to someone who researches a question. */
export type Role = "explanation" | "authority" | "case" | "notice";

/** Where a text cites a document. `docId` may be an alias. */
export interface CitedDocument {
  start: number;
  end: number;
  docId: string;
  taxonomy?: string;
  /** The last id of a range. */
  through?: string;
  /** The edition that the text names, as written. */
  edition?: string;
}

/** What a document's names are made from. */
export interface Described {
  docId: string;
  alias?: string | null;
  issuedAt?: string | null;
}

/** Why no stored document has a name. Unless that is certain, the document may exist all the same. */
export interface Absence {
  reason: string;
  isCertain: boolean;
  /** Looser names that stored documents do have, the closest first. */
  near: string[];
}

/** For documents that people cite by what they know of them, such as a date. One name may fit several. */
interface Names {
  /** The fullest first. `citationsIn` gives them as ids. */
  of(document: Described): string[];
  /** What a name leaves open even where a stored document has it. */
  doubtAbout(name: string): string | undefined;
  /** Undefined for a plain id, which is absent as any kind's is. */
  absenceOf(name: string, isHeld: (name: string) => boolean): Absence | undefined;
}

interface Essentials {
  name: KindName;
  /** From 0 to 63. It is part of the ids in users' DBs, so it never changes. */
  code: number;
  label: string;
  site: Site;
  legal: LegalStatus;
  role: Role;
  collections: Collection[];
  /** What one of a collection's index files lists. Throw UnreadablePage if it is not what it should be. */
  readIndex(file: SiteFile, collection: Collection): Promise<Listing>;
  /** The documents of one entry. Import heavy parsers in here, so that a search does not load them. */
  read(entry: EntryFiles): Promise<Reading>;
}

interface Refinements {
  /** The kind's name in responses. */
  docType: string;
  /** Scales a keyword search's scores by how much legal weight the kind carries. */
  weight: number;
  /** From 0 to 1: how useful the kind is to someone who has not said which they want. */
  usefulness: number;
  /**
   * Its documents are so long that most words occur in them. A search of several kinds leaves them out when it counts
   * how rare a word is, and shows few of them unless the question has the kind's `cue`.
   */
  isLong?: boolean;
  /** Words by which a question asks for this kind. */
  cue?: RegExp;
  /** Its documents list the clauses that they rest on, the main one first, so a search shows those beside them. */
  listsGrounds: boolean;
  /** The MCP tool that searches the kind. */
  searchTool: string;
  /** For the help of `search <kind>` and `get <kind>`. Both must work on the sample site. */
  examples?: { words: string; id: string };
  /** The values that narrow a download. */
  taxonomies: string[];
  /** A taxonomy as `taxonomies` spells it, where the site has other spellings. */
  usualTaxonomy(taxonomy: string): string;
  /** The flag that narrows this kind alone, beside `--taxonomy`. */
  narrowedBy?: "book" | "topic" | "law";
  taxesOf(taxonomy: string): Tax[];
  /** The one string by which a document is cited. */
  cite(document: Identity): string;
  /** The id in the form that is compared and sorted, where people write it in several. */
  idKey(docId: string): string;
  /** An address within a document, as people type it for this kind, in the labels that its blocks carry. */
  canonicalAddress(typed: string): string;
  /** Whether the text says that it is no longer in force. */
  isDeleted(content: Content): boolean;
  /** People know its documents by number, so a search for the number finds them. */
  isNumbered: boolean;
  /** People cite its documents by its label and their title, and its indexes list all that there are. */
  isCitedByTitle?: boolean;
  /** Its documents are the clauses of books: `taxonomy` names the book, and they are read in order. */
  hasBooks: boolean;
  /** A book's full name, where it is not the label of a declared collection. */
  bookName?(taxonomy: string): string;
  /** The collection that an id stands for, where users can add some to the declared ones. */
  addedCollection?(id: string): Collection | undefined;
  /** What citations of a document point at, where that is not its key. */
  targetOf?(document: Identity): string;
  /** Its documents say which edition they are of, and which coming ones will change them. */
  hasEditions?: boolean;
  /** Whether an appendix only governs the passage to a new rule. Those are many, and rank low unless asked for. */
  isTransitional?(docId: string): boolean;
  /** A document that the DB lacks is fetched when someone opens it. */
  fetchesOnDemand: boolean;
  /** The document at an entry's path, where the path alone says so. */
  identify?(path: string): Identity;
  /** Where a document would be, so that it can be fetched without the index. */
  pathOf?(docId: string): string;
  /** A pattern for the ids that a text can cite after the kind's label. Undefined where it is cited otherwise. */
  idForm: string | undefined;
  /** The id that a whole text stands for, where people give one with no label. */
  bareId?(text: string): string | undefined;
  /** Finds further forms in which a width-folded text cites the kind's documents. `within` is the text's own taxonomy. */
  citationsIn?(text: string, within?: string): CitedDocument[];
  /** Where an id begins with the name of its collection: each collection that the name may mean, with the id there. */
  meaningsOf?(docId: string): { taxonomy: string; docId: string }[];
  /** Its collections are read in order, and each edition numbers them anew, so history follows their wording. */
  isRenumbered?: boolean;
  names?: Names;
  /** For letters: the keys of the numbers, titles and short names by which people cite one without saying its kind. */
  designationsOf?(document: Document): string[];
  /** Where `browse` lists a document: within its book, or else within the kind. It may be listed in several ways. */
  filingsOf(document: Filed): Filing[];
  /** The taxonomies of the books that a width-folded name stands for, where the dictionary of names lacks them. */
  booksNamed?(name: string): string[];
  /** What people call it besides its label. */
  otherNames?: string[];
  /** The named parts that its blocks are in. */
  sections: Section[];
  /** Cuts a line of a finding where it repeats a claim. Only those stretches have a section. */
  recitalsIn?(line: string): Stretch[];
  /** Whether we hold only a summary of the document. */
  isSummaryOnly?(content: Content): boolean;
  /** Set where its documents cite the law of their day: the sentence that tells a reader so. */
  datedCitations?: string;
  /** Its authors are not the Agency, so 法 in its text need not be the tax's own act. */
  isByOutsiders: boolean;
  /** Its attachments are leaflets, and hold none of its own words. */
  attachesLeaflets: boolean;
}

/** A kind of document. Code outside `sources/` asks this, and never which kind it has. */
export type Kind = Essentials & Refinements;

/** Whether each of a kind's collections is a work of its own, which is read in order. */
export function isInBooks({ hasBooks, isRenumbered }: Partial<Kind>): boolean {
  return Boolean(hasBooks || isRenumbered);
}

export function defineKind(declared: Essentials & Partial<Refinements>): Kind {
  return {
    docType: declared.name,
    weight: 1,
    usefulness: 0.8,
    listsGrounds: false,
    searchTool: "nta_search",
    taxonomies: [],
    usualTaxonomy: (taxonomy) => taxonomy,
    taxesOf: (taxonomy) => [isTax(taxonomy) ? taxonomy : "sonota"],
    cite: ({ docId }) => `${declared.label} ${docId}`,
    idKey: (docId) => docId,
    canonicalAddress: (typed) => typed,
    isDeleted: () => false,
    isNumbered: false,
    hasBooks: false,
    fetchesOnDemand: false,
    idForm: String.raw`(?=[\w/-]{0,60}\d)[a-z\d][\w/-]*(?<=\w)`,
    filingsOf: ({ taxonomy, place }) =>
      isInBooks(declared)
        ? [place]
        : [[{ label: taxonomy, title: isTax(taxonomy) ? TAXES[taxonomy] : taxonomy }, ...place]],
    sections: [],
    isByOutsiders: false,
    attachesLeaflets: false,
    ...declared,
  };
}
