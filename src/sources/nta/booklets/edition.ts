import { firstDateIn } from "../../../japanese/dates.ts";
import { foldWidthAndSpaces } from "../../../japanese/fold.ts";

export interface DatedEdition {
  /** As in 令和6年4月改訂. */
  name: string;
  /** YYYY-MM. */
  month: string;
}

const DATE = /((?:令和|平成)(?:元|\d{1,2})年\d{1,2}月)(?:\d{1,2}日)?(?:最終)?(?:改訂|改定|更新)?/g;
const LONGEST_DATE_LINE = 14;

export function latestEditionIn(text: string): DatedEdition | undefined {
  const editions = [...foldWidthAndSpaces(text).matchAll(DATE)].flatMap(([name, month]) => {
    const day = firstDateIn(`${month}1日`);
    return day ? { name, month: day.slice(0, 7) } : [];
  });
  return editions.sort((a, b) => a.month.localeCompare(b.month)).at(-1);
}

/** A cover prints its dates on lines of their own. Those in its sentences are about the law. */
export function editionOnCover(lines: string[]): DatedEdition | undefined {
  const isDate = (line: string): boolean => {
    const rest = foldWidthAndSpaces(line).replace(DATE, "");
    return rest.length <= LONGEST_DATE_LINE && !/[。、]|から|以[後降前]|まで(?!更新)|施行|適用/.test(rest);
  };
  return latestEditionIn(lines.filter(isDate).join("/"));
}
