import { ERAS, eraNamed, yearZeroOf } from "./eras.ts";
import { foldWidth, foldWidthAndSpaces } from "./fold.ts";

const WRITTEN = /(令和?|平成?|昭和?) ?(元|\d{1,2}) ?[年.] ?(\d{1,2}) ?[月.] ?(\d{1,2})/;
const TYPED = /^(令和?|平成?|昭和?|[RHS])?(元|\d{1,4})[年./-](\d{1,2})[月./-](\d{1,2})日?$/;
const JAPAN_OFFSET_MS = 9 * 3_600_000;
export const DAY_MS = 86_400_000;

/** The first era date in a text, as YYYY-MM-DD. */
export function firstDateIn(text: string): string | undefined {
  return dayOf(WRITTEN.exec(foldWidth(text)));
}

/** A day as people type it: 2026-04-01, 2026/4/1, 20260401, 令和8年4月1日, R8.4.1. */
export function parseDay(input: string): string | undefined {
  const text = foldWidthAndSpaces(input).toUpperCase();
  return dayOf(TYPED.exec(text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")));
}

function dayOf(match: RegExpExecArray | null): string | undefined {
  if (!match) return undefined;
  const [, eraName = "", yearText, month, day] = match;
  const era = eraNamed(eraName);
  const year = yearText === "元" ? 1 : Number(yearText);
  // Documents written before an era ended date their future in it, so the era's end is only loosely held.
  if (era ? year < 1 || year > era.lastYear + 10 : year < 1900) return undefined;
  const date = new Date(Date.UTC(yearZeroOf(era) + year, Number(month) - 1, Number(day)));
  const exists = date.getUTCMonth() === Number(month) - 1 && date.getUTCFullYear() < 9999;
  return exists ? date.toISOString().slice(0, 10) : undefined;
}

/** A YYYY-MM-DD as official documents write it: 令和元年5月7日. */
export function eraDateOf(day: string): string {
  const era = ERAS.find(({ firstDay }) => day >= firstDay);
  const year = Number.parseInt(day, 10) - yearZeroOf(era);
  return `${era?.name ?? ""}${year === 1 ? "元" : year}年${Number(day.slice(5, 7))}月${Number(day.slice(8))}日`;
}

/** The instant, in UTC, at which a day begins in Japan; with `daysLater` 1, at which it ends. */
export function startOfDay(day: string, daysLater = 0): string {
  return new Date(Date.parse(day) - JAPAN_OFFSET_MS + daysLater * DAY_MS).toISOString();
}

export function dayInJapan(instant: string): string {
  return new Date(Date.parse(instant) + JAPAN_OFFSET_MS).toISOString().slice(0, 10);
}

export function today(): string {
  return dayInJapan(new Date().toISOString());
}
