import { parseDay } from "../../japanese/dates.ts";
import { withDigits } from "../../japanese/numerals.ts";
import type { CitedDocument } from "../../model/kind.ts";
import { nameOf, printedIn, SERIES } from "./names.ts";

const NUMBER = "(?:\\d{1,2}|元|[一二三四五六七八九十]{1,3})";
const YEAR = String.raw`(?:(?:令和?|平成?|昭和?|(?<![A-Za-z])[RHS]\.?) ?${NUMBER}|(?<!\d)(?:19|20)\d\d)`;
const DATE = String.raw`${YEAR} ?[年.・/-] ?${NUMBER} ?[月.・/-] ?${NUMBER}(?!\d) ?日?`;
const RULING =
  "(?:付け?)?(?: ?の)? ?(?:(?:国税不服)?審判所長?の? ?)?(?:公表|(?<hidden>[非未]公[開表]))?裁決(?!書|事例集|集)(?:事例|例)?";
// The number that an unpublished decision goes by: 東裁(法)平6第243号.
const FILE_NUMBER = String.raw`[一-鿿]裁 ?\([^()]{1,8}\) ?[平令昭][成和]? ?(?:\d{1,2}|元) ?[第-] ?\d{1,4}号?`;
const UNPUBLISHED = String.raw`${FILE_NUMBER}|[非未]公[開表]|(?:裁決事例集)?未[登搭]載|(?:TAINS ?)?F0-\d-\d{1,4}`;
const REMARK = `(?<gap>[、,・ ]{0,2}\\(?)(?:(?<series>${SERIES.source})|(?<unpublished>${UNPUBLISHED}))`;
const DATED = `(?<lead>(?:裁決|国審)[ :]?)?(?<date>${DATE})(?<ruling>${RULING})?(?:${REMARK})?`;

// Compiled on first use, since most searches cite no decision.
let pattern: RegExp | undefined;

/** Where a width-folded text cites decisions, each with its name. */
export function decisionsCitedIn(text: string): CitedDocument[] {
  if (!/裁[決事 (]|国審/.test(text)) return [];
  pattern ??= new RegExp(`${DATED}|(?<volume>${SERIES.source})|(?<number>${FILE_NUMBER})`, "g");
  return [...text.matchAll(pattern)].flatMap(({ 0: written, index: start, groups = {} }) => {
    const docId = nameIn(groups);
    const end = start + written.length;
    const closes = groups.gap?.endsWith("(") && text.charAt(end) === ")";
    return docId ? { start, end: closes ? end + 1 : end, docId } : [];
  });
}

function nameIn(groups: Record<string, string | undefined>): string | undefined {
  const { lead, date: written, ruling, hidden, series, unpublished = hidden, volume, number } = groups;
  if (!written) return volume ? nameOf(printedIn(volume)) : number;
  if (!(lead || ruling || series || unpublished?.includes("裁"))) return undefined;
  const date = parseDay(
    withDigits(written)
      .replaceAll("・", ".")
      .replace(/^([RHS])\./, "$1"),
  );
  if (!date) return `${written}裁決`;
  return nameOf({ ...printedIn(series ?? ""), date }) + (unpublished ? `（${unpublished}）` : "");
}
