import type { Below, Related } from "../library/statutes/related.ts";
import { sumOf } from "../support/arrays.ts";
import { worded } from "../support/audience.ts";
import { escaped, quoted } from "./markdown.ts";

/** What stands below an article, as lists under headings. */
export function listsBelow(below: Partial<Below>): [heading: string, related: Related[]][] {
  const { implemented_by = [], interpreted_by = [], interpreted_by_total = {} } = below;
  const total = sumOf(Object.values(interpreted_by_total), (count) => count);
  const more =
    total > interpreted_by.length
      ? `（全 ${total} 件のうち ${interpreted_by.length} 件。続きは ${worded({ programs: "cited-by", people: "houki-nta cited-by" })}）`
      : "";
  const lists: [string, Related[]][] = [
    ["この条を受けた政令・省令", implemented_by],
    [`この条を解釈・引用する文書${more}`, interpreted_by],
  ];
  return lists.filter(([, related]) => related.length > 0);
}

/** That the lists may lack something. */
export function caveatBelow({ coverage }: Partial<Below>): string | undefined {
  return coverage && `この条の政令・省令や解釈は、取得済みの文書から探したものです。${coverage.note}`;
}

export function belowInMarkdown(below: Partial<Below>): string[] {
  const caveat = caveatBelow(below);
  const lists = listsBelow(below).flatMap(([heading, related]) => [
    `## ${heading}`,
    related.map(({ citation, title }) => `- ${escaped(`${citation} ${title}`)}`).join("\n"),
  ]);
  return caveat ? [...lists, quoted(caveat)] : lists;
}
