import { CONTENTS } from "../sources/egov/ids.ts";
import { kindNamed } from "../sources/index.ts";
import { type Authority, type Check, findingOnTitle } from "./authorities.ts";
import { findingOnDay } from "./dates.ts";
import type { CitedText } from "./texts.ts";

const LONGEST_LABEL = 250;
const LABEL_BEFORE = /\[((?:[^[\]\n]|\[[^[\]\n]*\])+)\]\($/;
// What may stand between two names of one document: No.2603(https://…), or a title and then its number.
const JOINS = /^[\s」』)]{0,3}[\s(<:|・-]{0,6}(?:(?:URL|出典|国税庁)[\s:、]{0,2})?$/;
const JOINS_LABEL = /^[^[\]\n]{0,40}\]\($/;

/** Where a draft names one document twice, by citation or title and then by address, the two must agree. */
export function checkLinks(text: string, authorities: Authority[], check: Check): Authority[] {
  const absorbed = new Set<Authority>();
  for (const [index, second] of authorities.entries()) {
    const first = authorities[index - 1];
    const gap = first && second.start - first.end < 50 ? text.slice(first.end, second.start) : undefined;
    const isLabel = second.form === "address" && gap !== undefined && JOINS_LABEL.test(gap);
    const isPair =
      isLabel ||
      (gap !== undefined &&
        JOINS.test(gap) &&
        (second.form === "address" || first?.form === "title") &&
        first?.calledBy === second.calledBy);
    if (first && isPair && first.form !== "address") {
      if (first.form === "title" && second.verdict.status === "found" && !agree(first.texts, second.texts)) {
        const finding = findingOnTitle(check, { text: first.givenTitle ?? "", form: "title" }, second);
        Object.assign(second, { start: first.start, findings: finding ? [finding] : [] });
        absorbed.add(first);
      } else if (first.texts.length > 0 && second.texts.length > 0 && !agree(first.texts, second.texts))
        second.findings.push({
          status: "title_mismatch",
          given_title: text.slice(first.start, first.end),
          note: `リンク先は ${first.verdict.citation} のページではありません`,
        });
      else if (isLabel && first.texts.length === 0)
        second.findings.push(...[findingOnDay(text, first, second.texts) ?? []].flat());
      // A page holds many clauses, and the label says which is meant.
      else if (first.texts.length > 0 && second.texts.length > 1)
        Object.assign(second, { texts: first.texts, verdict: { ...first.verdict } });
    } else if (second.form === "address" && text.startsWith("](", second.start - 2)) {
      const label = LABEL_BEFORE.exec(text.slice(Math.max(0, second.start - LONGEST_LABEL), second.start))?.[1];
      const finding =
        label &&
        !/https?:|\.jp/.test(label) &&
        findingOnTitle(check, { text: label.replace(/^国税庁[ :]?|[ |]*国税庁$/g, ""), form: "label" }, second);
      if (finding) second.findings.push(finding);
    }
  }
  return authorities.filter((each) => !absorbed.has(each));
}

/** The page of a whole statute goes with any of its articles. */
function agree(named: CitedText[], linked: CitedText[]): boolean {
  return named.some(
    (each) =>
      linked.includes(each) ||
      (kindNamed(each.kind).hasEditions &&
        linked.some(
          ({ kind, row }) =>
            kind === each.kind &&
            row.taxonomy === each.row.taxonomy &&
            (row.docId === CONTENTS || row.docId === each.row.docId),
        )),
  );
}
