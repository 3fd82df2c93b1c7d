import circulars from "../../../../data/circulars.json";
import type { Book } from "../../../model/book.ts";

export const BOOKS = circulars as Book[];

/** Articles of 措置法 whose circulars we do not collect: 寄附, 連結納税, and 地価税 onwards. */
export const OTHER_SPECIAL_MEASURES = ["40", "68の8~68の112", "71~98"];

export function bookByAbbr(abbr: string): Book | undefined {
  return BOOKS.find((book) => book.abbr === abbr);
}

/** One book, or all the books of a family. */
export function booksNamed(abbr: string): Book[] {
  return BOOKS.filter((book) => book.abbr === abbr || book.family === abbr);
}

export function baseLaws(book: Book): [first: string, ...others: string[]] {
  return book.baseLaws ?? [book.act, `${book.act}施行令`, `${book.act}施行規則`];
}

export function contentsPath({ contents }: Book): string {
  return contents.startsWith("/") ? contents : `/law/tsutatsu/${contents}`;
}

export function coverPath({ cover }: Book): string | undefined {
  return cover && `/law/tsutatsu/${cover}`;
}

/** Whether the Agency's menu lists it as a basic circular. One that is filed among another's amendments is not. */
export function isOnMenu({ contents }: Book): boolean {
  return contents.startsWith("kihon/") && !contents.includes("/kaisei/");
}

/** What a message calls one book, or the books of a family. */
export function nameOfBooks(books: Book[]): string {
  return (books.length === 1 ? books[0]?.formal : books[0]?.family) ?? "通達";
}
