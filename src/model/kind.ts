import type { Book } from "./book.ts";
import type { Content, Identity, KindName } from "./document.ts";
import type { LegalStatus } from "./legal-status.ts";
import type { Site } from "./site.ts";
import { isTax, type Tax } from "./taxes.ts";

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
  lists(path: string): boolean;
  /** Set when every document of the collection has this taxonomy. */
  taxonomy?: string;
  book?: Book;
}

/** What a kind's documents are to someone who researches a question. */
export type Role = "explanation" | "authority" | "case" | "notice";

interface Essentials {
  name: KindName;
  /** From 0 to 63. It is part of the ids in users' DBs, so it never changes. */
  code: number;
  label: string;
  site: Site;
  legal: LegalStatus;
  role: Role;
  collections: Collection[];
  layout: "clauses" | "article" | "case" | "ruling" | "letter";
  /** Absent where a page holds many documents. */
  identify?(path: string): Identity;
  /** Whether a link in the document at `entry` leads to one of its chapters or appendices. */
  hasPart?(entry: string, path: string): boolean;
}

interface Refinements {
  /** The kind's name in responses. */
  docType: string;
  /** Scales a keyword search's scores by how much legal weight the kind carries. */
  weight: number;
  /** From 0 to 1: how useful the kind is to someone who has not said which they want. */
  usefulness: number;
  /** Its documents list the clauses that they rest on, the main one first, so a search shows those beside them. */
  listsGrounds: boolean;
  /** The MCP tool that searches the kind. */
  searchTool: string;
  /** The values that narrow a download. */
  taxonomies: string[];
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
  /** Its documents are the clauses of books: `taxonomy` names the book, and they are read in order. */
  hasBooks: boolean;
  /** A document that the DB lacks is fetched when someone opens it. */
  fetchesOnDemand: boolean;
}

/** A kind of document. Code outside `sources/` asks this, and never which kind it has. */
export type Kind = Essentials & Refinements;

export function defineKind(declared: Essentials & Partial<Refinements>): Kind {
  return {
    docType: declared.name,
    weight: 1,
    usefulness: 0.8,
    listsGrounds: false,
    searchTool: "nta_search",
    taxonomies: [],
    taxesOf: (taxonomy) => [isTax(taxonomy) ? taxonomy : "sonota"],
    cite: ({ docId }) => `${declared.label} ${docId}`,
    idKey: (docId) => docId,
    canonicalAddress: (typed) => typed,
    isDeleted: () => false,
    isNumbered: false,
    hasBooks: false,
    fetchesOnDemand: false,
    ...declared,
  };
}
