import { withCommas } from "../../japanese/numerals.ts";
import { STANDING_LABELS } from "../../library/describe/summary.ts";
import { LIMITS } from "../../support/limits.ts";
import { shellQuoted } from "../../support/quoting.ts";
import type { Contents } from "../../tools/browse/contents.ts";
import type { DocumentEntry, PlaceEntry } from "../../tools/browse/entries.ts";
import type { Dated } from "./dated.ts";
import type { Sheet } from "./sheet.ts";

/** The shelves, a table of contents or a section's documents. */
export function showContents(sheet: Sheet, contents: Contents): void {
  const { browse = "", path, title, count, note, missing = [], entries, page, pages } = contents;
  if (path.length > 0) sheet.line(sheet.paint("dim", path.map((each) => each.title).join(" > ")));
  sheet.line(`${sheet.paint("bold", title)}（${withCommas(count)} 件）`).note(note);
  for (const each of missing) sheet.note(`未取得: ${each.title || each.sourceUrl}`, 2);
  sheet.blank();
  const isNested = entries[0]?.type === "kind";
  for (const entry of entries) {
    if (entry.type === "document") showDocument(sheet, entry);
    else showPlace(sheet, entry, browse, isNested && entry.type === "book" ? 2 : 0);
  }
  sheet.blank().note(entries.map((entry) => (entry.type === "document" ? entry.outdated : "")).find(Boolean));
  if (page && pages && page < pages) sheet.line(`${page}/${pages} ページ。続きは --page ${page + 1} で表示できます。`);
  const inner = entries.find((entry): entry is PlaceEntry => entry.type !== "document" && entry.count > 0);
  const document = entries.find((entry) => entry.type === "document");
  const isOfBook = entries.some((entry) => "first" in entry) || (document && path.length > 1 && "abbr" in document);
  // `get` takes a bare 附則 for the statute's own.
  const canBeRead = isOfBook && path.length > 1 && count <= LIMITS.documentsAtOnce && !browse.endsWith(" 附則");
  const steps = [
    inner && `中を見る: ${commandLine("browse", inner.browse)}`,
    document && `読む: ${commandLine("get", document.citation)}`,
    canBeRead && `通して読む: ${commandLine("get", browse)}`,
  ];
  for (const step of steps) if (step) sheet.raw(sheet.paint("dim", step));
}

function showPlace(sheet: Sheet, entry: PlaceEntry, parent: string, indent: number): void {
  const { type, browse, title, count, complete, download, first, last } = entry;
  const label = type === "section" ? browse.slice(parent.length).trim() : browse;
  // A heading of a book is typed as it is printed.
  const name = type === "section" && !/^[a-z]|^\S+法\d+$/.test(label) ? "" : sheet.paint("cyan", label);
  const span = first && (first === last ? first : `${first}～${last}`);
  const facts = [`${withCommas(count)} 件`, span].filter(Boolean).join("、");
  const lack = download ? (count === 0 ? "未投入" : "投入途中") : count === 0 ? "リンク切れ" : "一部未取得";
  const mark = complete ? "" : sheet.paint("yellow", ` [${lack}]`);
  sheet.line(
    `${name && label === title ? name : `${name} ${title}`.trim()}${sheet.paint("dim", `（${facts}）`)}${mark}`,
    indent,
  );
}

function showDocument(
  sheet: Sheet,
  { citation, title, date, dating = date, standing, outdated, current }: Dated<DocumentEntry>,
): void {
  const mark = standing ? STANDING_LABELS[standing] : outdated && "改正未反映";
  const day = dating ? sheet.paint("dim", ` ${dating}`) : "";
  sheet.line(`${current ? "▶ " : ""}${sheet.named(citation, title, mark)}${day}`);
}

function commandLine(command: string, place: string): string {
  const isPlain = !/[&()<>|;*?#$'"`\\!~[\]{}]/.test(place);
  return `houki-nta ${command} ${isPlain ? place : shellQuoted(place)} --text`;
}
