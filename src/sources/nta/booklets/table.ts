import booklets from "../../../../data/booklets.json";
import type { Tax } from "../../../model/taxes.ts";

/** How the current edition of a PDF is found. Patterns see a link's words in plain width, without spaces. */
export interface Whereabouts {
  /** Pages that link to it. The file's name changes with each edition, and theirs do not. */
  landings: string[];
  /** A pattern for the link from a landing page to a page that has the PDF. */
  via?: string;
  link: string;
  /** How its path has ended so far, for a landing page whose wording we have not seen. */
  file?: string;
}

export interface Booklet extends Whereabouts {
  /** What its questions are cited under. It is part of their ids in users' DBs, so it never changes. */
  name: string;
  title: string;
  aliases?: string[];
  /** Names that it shares with others. */
  family?: string[];
  /** What stands between its name and a number. By default 問. */
  word?: string;
  taxes: Tax[];
  /** The booklet that has taken its place, where the site keeps both. */
  supersededBy?: string;
}

export const BOOKLETS = booklets as Booklet[];

export function bookletNamed(name: string): Booklet | undefined {
  return BOOKLETS.find((booklet) => booklet.name === name);
}

export function questionId({ name, word = "問" }: Pick<Booklet, "name" | "word">, number: string): string {
  return name + word + number;
}
