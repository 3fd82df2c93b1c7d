import { firstDateIn } from "../../../japanese/dates.ts";
import { foldWidth } from "../../../japanese/fold.ts";
import type { Listed } from "../../../model/entry.ts";

// 年分 and 年中 name the year that a table or a rule is for. 年度 names a reform, which no later one replaces.
const YEAR = /((?:令和|平成|昭和)(?:\d{1,2}|元)年)(?:分|中)/;
const INCIDENTAL = /\([^()]*\)|の一部改正.*|について|等|[\s「」『』]/g;

interface Edition {
  series: string;
  year: string;
  /** The year's first day, which sorts. */
  day: string;
}

/** Marks the notices that are issued every year, and their amendments, where a later year's is listed. */
export function withOldEditionsMarked(entries: Listed[]): Listed[] {
  const editions = entries.map(editionOf);
  const latest = new Map<string, Edition>();
  for (const edition of editions)
    if (edition && edition.day > (latest.get(edition.series)?.day ?? "")) latest.set(edition.series, edition);
  return entries.map((entry, index) => {
    const own = editions[index];
    const last = own && latest.get(own.series);
    if (!own || !last || own.day === last.day) return entry;
    return { ...entry, superseded: `${own.year}についての旧版です。より新しい${last.year}の版があります。` };
  });
}

function editionOf({ label }: Listed): Edition | undefined {
  const title = foldWidth(label).replace(/\s/g, "");
  const [written, year] = YEAR.exec(title) ?? [];
  const day = year && firstDateIn(`${year}1月1日`);
  if (!written || !year || !day) return undefined;
  return { series: title.replace(written, "").replace(INCIDENTAL, ""), year, day };
}
