import { firstDateIn } from "../../../japanese/dates.ts";
import { foldWidthAndSpaces } from "../../../japanese/fold.ts";
import type { Listed } from "../../../model/entry.ts";
import { titleDesignation } from "../designations.ts";

// 年分 and 年中 name the year that a table or a rule is for. 年度 names a reform, which no later one replaces.
const YEAR = /((?:令和|平成|昭和)(?:\d{1,2}|元)年)(?:分|中)/;
const INCIDENTAL = /\([^()]*\)|の一部改正.*|について|等|[\s「」『』｢｣]/g;
const DATE_OR_SIZE = /[(（](?:令和|平成|昭和|PDF)[^()（）]*[)）]/g;
const ABOLISHES = /」[^「」]{0,12}の廃止について/;

interface SeriesEdition {
  series: string;
  /** Its date, or the first day of the year that it is for. */
  day: string;
  year?: string;
}

/** Marks the entries that a later one abolishes or replaces, as far as their titles show it. */
export function withStandingsMarked(entries: Listed[]): Listed[] {
  const editions = entries.map(editionOf);
  const latest = new Map<string, SeriesEdition>();
  for (const edition of editions)
    if (edition && edition.day > (latest.get(edition.series)?.day ?? "")) latest.set(edition.series, edition);
  const abolitions = abolitionsAmong(entries);
  return entries.map((entry, index) => {
    const own = editions[index];
    const last = own && latest.get(own.series);
    const superseded = own && last && own.day < last.day ? noteOn(own, last) : undefined;
    const endedOn = abolitions.get(titleDesignation(entry.label));
    const abolished = endedOn && entry.date && entry.date < endedOn ? `${endedOn} 付の通達で廃止` : undefined;
    return { ...(superseded && { superseded }), ...(abolished && { abolished }), ...entry };
  });
}

function editionOf({ label, date }: Listed): SeriesEdition | undefined {
  const title = foldWidthAndSpaces(label);
  const [written, year] = YEAR.exec(title) ?? [];
  const day = year && firstDateIn(`${year}1月1日`);
  if (written && day) return { series: title.replace(written, "").replace(INCIDENTAL, ""), year, day };
  // Each amendment of a circular has the same title, as does each explanation of one, and none replaces another.
  const isOwn = date !== undefined && !/改正(?!等?に伴う)|訂正/.test(title);
  return isOwn ? { series: titleDesignation(title.replace(DATE_OR_SIZE, "")), day: date } : undefined;
}

function noteOn(own: SeriesEdition, last: SeriesEdition): string {
  return own.year
    ? `${own.year}についての旧版です。より新しい${last.year}の版があります。`
    : `旧版です。同じ題名で、より新しい ${last.day} の文書があります。`;
}

/** For each title that a 「…」の廃止について names, the date of that notice. */
function abolitionsAmong(entries: Listed[]): Map<string, string> {
  return new Map(
    entries.flatMap(({ label, date }) =>
      date && ABOLISHES.test(label)
        ? [...label.matchAll(/「([^「」]+)」/g)].map(([, title = ""]) => [titleDesignation(title), date] as const)
        : [],
    ),
  );
}
