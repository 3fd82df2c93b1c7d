import { lookUpBooks } from "../../citations/abbreviations.ts";
import { statuteNamed } from "../../citations/statutes.ts";
import { parseDay } from "../../japanese/dates.ts";
import { foldWidth } from "../../japanese/fold.ts";
import type { Book } from "../../model/book.ts";
import type { KindName } from "../../model/document.ts";
import { abbrOf } from "../../sources/egov/laws.ts";
import { KIND_NAMES, kindNamed } from "../../sources/index.ts";
import { BOOKS } from "../../sources/nta/circulars/books.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { argumentName } from "../../support/audience.ts";
import { invalid, oneOf } from "../../support/invalid-argument.ts";
import { closestTo } from "../../support/suggest.ts";

// From an argument as it was typed to what it names. Each function refuses a value that names nothing.

/** An id as typed, in the form that we compare. */
export function foldedId(value: string): string {
  return foldWidth(value).trim();
}

/** The items of a comma-separated value. */
export function listOf(value: string): string[] {
  return foldWidth(value)
    .split(/[,、\s]+/)
    .filter(Boolean);
}

/** As `listOf`, but a value with no items is itself the item, so that the caller refuses it by name. */
export function namesIn(value: string): string[] {
  return unlessEmpty(listOf(value)) ?? [value];
}

export function booksIn(value: string): Book[] {
  return namesIn(value).flatMap((name) => {
    const books = name === "all" ? BOOKS : lookUpBooks(name);
    if (books.length > 0) return books;
    throw invalid("book", name, oneOf([...BOOKS.map(({ abbr }) => abbr), "措通", "all"]), "正式名でも指定できます。");
  });
}

/** The abbreviations of the books in a list, if there is one. */
export function bookAbbrsIn(value: string | undefined): string[] | undefined {
  return value === undefined ? undefined : booksIn(value).map(({ abbr }) => abbr);
}

/** The kinds in a list, by name, `docType` or Japanese label; all of them when there is no list. */
export function kindsIn(value: string | undefined): KindName[] {
  if (value === undefined) return KIND_NAMES;
  const asked = namesIn(value).flatMap((name) => {
    const found = KIND_NAMES.filter((each) =>
      [each, kindNamed(each).docType, kindNamed(each).label, "all"].includes(name),
    );
    if (found.length > 0) return found;
    const meant = closestTo(name, KIND_NAMES);
    throw invalid(
      "kind",
      name,
      oneOf(KIND_NAMES),
      meant ? `${meant} の誤りではありませんか。` : "複数のときはカンマで区切ります。",
    );
  });
  return KIND_NAMES.filter((each) => asked.includes(each));
}

/** The names in `law`. A title can hold a 、 of its own. */
export function lawNamesIn(value: string): string[] {
  const names = value
    .split(/[,，\s]+/)
    .flatMap((each) =>
      listOf(each).every((name) => /(?:法|法律|令|規則?|\d)$/.test(name)) && !statuteNamed(each) ? listOf(each) : each,
    )
    .filter(Boolean);
  if (names.length === 0) throw invalid("law", value, "法令の名前がありません", "例: 法法、消費税法施行令");
  return names;
}

/** The abbreviations of the statutes that `law` names. One that we do not know goes by its title. */
export function lawAbbrsIn(value: string | undefined): string[] | undefined {
  return value === undefined ? undefined : lawNamesIn(value).map((name) => abbrOf(statuteNamed(name) ?? name));
}

export function dayIn(path: string, value: string): string {
  const day = parseDay(value);
  if (day) return day;
  throw invalid(
    path,
    value,
    "実在する日付を年・月・日の順で指定してください",
    "例: 2026-04-01、2026/4/1、令和8年4月1日、R8.4.1",
  );
}

/** The two days of a span, either of which may be open. */
export function periodIn(args: { since?: string; until?: string }): { since?: string; until?: string } {
  const since = args.since === undefined ? undefined : dayIn("since", args.since);
  const until = args.until === undefined ? undefined : dayIn("until", args.until);
  if (since && until && until < since)
    throw invalid(
      "until",
      until,
      `${argumentName("since")} より前の日付です`,
      `${argumentName("since")} 以降の日付を指定してください。`,
    );
  return { since, until };
}

const NARROWED = { law: "法令", book: "通達" };

/** The kinds that `book` or `law` narrows. */
export function kindsNarrowedBy(param: keyof typeof NARROWED): KindName[] {
  return KIND_NAMES.filter((kind) => kindNamed(kind).narrowedBy === param);
}

/** A `book` or `law` that narrows none of the kinds asked for would otherwise be ignored in silence. */
export function refuseIdleNarrowing(args: { book?: string; law?: string }, kinds: KindName[]): void {
  for (const param of ["law", "book"] as const) {
    const [value, narrowed] = [args[param], kindsNarrowedBy(param)];
    if (value === undefined || narrowed.some((kind) => kinds.includes(kind))) continue;
    const problem = `${argumentName("kind")} に ${narrowed.join("、")} が含まれていません`;
    throw invalid(param, value, problem, `${argumentName(param)} は${NARROWED[param]}を絞る引数です。`);
  }
}
