import { type Verdict, verdictOn } from "../library/verdict.ts";
import { foldCited } from "../sources/nta/circulars/clause-number.ts";
import { type DocumentRow, documentsByTarget } from "../store/documents.ts";
import { targetsOf } from "../store/links.ts";
import type { Store } from "../store/store.ts";
import { attributions } from "./attribution.ts";
import { balanced } from "./brackets.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import { type Finding, QuoteChecker } from "./quotes.ts";
import { unwrap } from "./unwrap.ts";

export interface Checked extends Verdict, Omit<Finding, "status"> {
  text: string;
  line: number;
}

interface Result {
  checked: Checked;
  rows: DocumentRow[];
  /** What became of each quotation that is attributed to it. */
  findings: Finding[];
}

/** Checks every citation of a draft, and every quotation that is attributed to one. */
export function checkDraft(store: Store, input: string): Checked[] {
  const draft = input.replace(/\r\n?|[\v\u2028\u2029]/g, "\n");
  const { text, originOf: inDraft } = unwrap(foldCited(draft));
  const asWritten = (start: number, end: number): string => draft.slice(inDraft(start), inDraft(end - 1) + 1);
  const mentions = mentionsIn(store, text);
  const checker = new QuoteChecker(store);
  const verdicts = new Map<string, ReturnType<typeof verdictOn>>();
  const results = new Map<Mention, Result>();
  let line = 1;
  let counted = 0;
  for (const mention of mentions) {
    const { start, end, target, part } = mention;
    for (const upTo = inDraft(start); counted < upTo; counted++) if (draft[counted] === "\n") line++;
    const plain = text.slice(start, end);
    const key =
      target.type === "clause"
        ? `${target.books.map(({ abbr }) => abbr)} ${target.number}`
        : JSON.stringify(target) + plain;
    const known = verdicts.get(key) ?? verdictOn(store, target, plain);
    verdicts.set(key, known);
    const { verdict, rows } = known;
    const shown = balanced(text, mention);
    const checked: Checked = { text: asWritten(shown.start, shown.end), line, ...verdict };
    if (part && verdict.status === "found" && rows.every((row) => checker.lacksPart(row, part))) {
      const note = `${verdict.citation} はありますが、その中に ${part} はありません`;
      Object.assign(checked, { status: "not_found", nearest: [verdict.citation], note });
    }
    results.set(mention, { checked, rows, findings: [] });
  }
  for (const { quotation, sources, ...manner } of attributions(text, mentions)) {
    const cited = sources.flatMap((source) => results.get(source) ?? []);
    // If one of several sources cannot be checked, the words may be that one's.
    if (cited.some(({ checked }) => checked.status !== "found")) continue;
    const rows = [...cited.flatMap((each) => each.rows), ...rowsWithin(store, sources)];
    const written = quotation.isBracketed ? asWritten(quotation.start, quotation.end).slice(1, -1) : quotation.text;
    const finding = checker.check(quotation.text, rows, manner);
    if (finding) cited[0]?.findings.push({ quote: written, ...finding });
  }
  return [...results.values()].flatMap(entriesOf);
}

/** The clauses between the ends of a cited range. */
function rowsWithin(store: Store, sources: Mention[]): DocumentRow[] {
  const range = sources.find((source) => source.range)?.range;
  const [first, last] = range ? targetsOf(range) : [];
  return first && last ? store.memo(`range ${first} ${last}`, () => documentsByTarget(store, first, last)) : [];
}

/** One entry for a citation, or one for each quotation of it that is at fault. */
function entriesOf({ checked, findings }: Result): Checked[] {
  const faults = findings.filter(({ status }) => status);
  const shown = faults.length > 0 ? faults : [findings.find(({ note }) => note) ?? findings[0]];
  return shown.map((finding) => ({ ...checked, ...finding }));
}
