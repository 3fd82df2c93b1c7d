import type { Tax } from "./taxes.ts";

/**
 * How a book numbers its clauses:
 * `section` chapter-section-item (9-2-32); `article` by the statute's article (36-30, 42の4(1)-1);
 * `running` through the book (25, 25-2); `restarting` from 1 under each article, which we put in front (47-5);
 * `stamp` 第4条, then from 1 under each taxable document (2号文書-1); `chapter` chapter-item (2-15);
 * `liquor` by 編, article and the paragraph that is interpreted, then from 1 (第2編第9条第1項関係12).
 */
export type Numbering = "section" | "article" | "running" | "restarting" | "stamp" | "chapter" | "liquor";

/** A circular whose clauses are cited by number. */
export interface Book {
  abbr: string;
  formal: string;
  aliases?: string[];
  /** The name that practitioners use for several books at once. */
  family?: string;
  numbering: Numbering;
  /** The act that 法 means in this book, and that it interprets. */
  act: string;
  /** Set where the book interprets something other than an act and its two orders. */
  baseLaws?: [first: string, ...others: string[]];
  taxes: Tax[];
  /** The table of contents, under /law/tsutatsu/. */
  contents: string;
  /** The covering letter, where it is a page to itself, under /law/tsutatsu/. It may be the contents too. */
  cover?: string;
  /** Some copies of the site lack it, so a dead table of contents counts as a dead link and not as a failure. */
  mayBeAbsent?: boolean;
  /** Set where it is one PDF, and `contents` the page that links to it: a pattern for that link. */
  pdfLink?: string;
  /** The index of its amendments, under /law/tsutatsu/. */
  amendments?: string;
  /** A pattern for the folders of earlier editions that the contents still link to. */
  superseded?: string;
  /** Loaded by `download tsutatsu`, and fetched on demand. */
  basic?: boolean;
  example: string;
}
