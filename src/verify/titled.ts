import { citationOf } from "../citations/keys.ts";
import { matchAt, type Span } from "../citations/lists.ts";
import { doubtAboutPlaces, unreadPlacesOfTitle } from "../library/absence.ts";
import { type Verdict, verdictOn } from "../library/verdict.ts";
import type { Kind } from "../model/kind.ts";
import { KINDS } from "../sources/index.ts";
import type { DocumentRow } from "../store/documents.ts";
import type { Store } from "../store/store.ts";
import { documentsTitled, isShortFor, nearestTitled, titleKey } from "./titles.ts";

/** A document that a draft names by its kind and title: 質疑応答事例「…」. */
export interface Titled extends Span {
  kind: Kind;
  title: string;
}

const TITLE = String.raw`「((?:[^「」\n。]|「[^「」\n]{1,80}」){4,200})」|『([^『』\n。]{4,200})』|《([^《》\n。]{4,200})》|“([^“”\n。]{4,200})”`;
const ASIDE = String.raw`\((?:[^()\n「]|\([^()\n]{1,20}\)){1,60}\)|【[^【】\n]{1,20}】`;
// Between the label and the title may stand a tax or a date, but no particle that makes the words a quotation.
const TITLE_AFTER = new RegExp(
  String.raw`(?:${ASIDE}|[ :・|>/[]|集|の|にある|である|として|には?、?(?=「[^「」]+」(?:があ|という[^。「]{0,12}(?:事例|もの|題)|が掲載))|[、,](?= ?「)|\p{sc=Han}{1,6}(?:税|関係|評価|所得|調書)){0,5}(?:${TITLE})`,
  "uy",
);
const NEXT_TITLE = new RegExp(`(?:${ASIDE})?(?:[ 、・とや]|及び|および){0,2}(?:${TITLE})(?!と)`, "uy");
const TITLE_BEFORE = new RegExp(
  String.raw`(?:${TITLE})(?:という(?:題名?の|タイトルの)?|と題する| ?\()(?:国税庁の?・? ?)?(?:\p{sc=Han}{1,6}[の・ ])?$`,
  "u",
);
// A sentence is a quotation, and 質疑応答事例《譲渡所得》 names a shelf.
const NO_TITLE = /(?:ます|です|[すれ]る|ない|ある)$|^\p{sc=Han}{1,5}(?:税|所得|評価|調書)(?:・贈与税)?$/u;
const LONGEST_TITLE = 260;
const MOST_SEARCHED = 300;

export function* titledIn(text: string): Generator<Titled> {
  for (const kind of KINDS.filter(({ isCitedByTitle }) => isCitedByTitle))
    for (const { 0: label, index } of text.matchAll(new RegExp(RegExp.escape(kind.label), "g"))) {
      const lead = text.slice(Math.max(0, index - LONGEST_TITLE), index);
      let [start, end] = [index, index + label.length];
      let found = matchAt(TITLE_AFTER, text, end);
      const before = !found && /[」』》”](?:とい|と題| ?\()/.test(lead.slice(-30)) ? TITLE_BEFORE.exec(lead) : null;
      const own = text.startsWith(")」", end) ? /「([^「」\n]+)\($/.exec(lead) : null;
      if (own) yield { kind, title: titleOf(own), start: index - own[0].length, end: end + 2 };
      if (before && !NO_TITLE.test(titleOf(before)))
        yield { kind, title: titleOf(before), start: index - before[0].length, end };
      for (; found && !NO_TITLE.test(titleOf(found)); found = matchAt(NEXT_TITLE, text, end)) {
        end += found[0].length;
        yield { kind, title: titleOf(found), start, end };
        start = end;
      }
    }
}

function titleOf(match: RegExpExecArray): string {
  return match.slice(1).join("");
}

/** Judges titles against a kind's documents. Beyond a number that no memo reaches, only exact titles are looked up. */
export function titleJudge(store: Store): (titled: Titled) => { verdict: Verdict; rows: DocumentRow[] } {
  const known = new Map<string, { verdict: Verdict; rows: DocumentRow[] }>();
  return (titled) =>
    known.getOrInsertComputed(titled.kind.name + titled.title, () =>
      verdictOnTitle(store, titled, known.size < MOST_SEARCHED),
    );
}

function verdictOnTitle(
  store: Store,
  { kind, title }: Titled,
  maySearch: boolean,
): { verdict: Verdict; rows: DocumentRow[] } {
  const citation = `${kind.label}「${title}」`;
  const rows = documentsTitled(store, kind.name, title, maySearch);
  const row = rows.find(({ withdrawnAt, deleted }) => !withdrawnAt && !deleted) ?? rows[0];
  if (row) {
    const { verdict } = verdictOn(store, { type: "document", kind: kind.name, docId: row.docId }, citation);
    return { verdict: { ...verdict, candidates: rows.length > 1 ? rows.map(citationOf) : undefined }, rows };
  }
  if (!maySearch)
    return { verdict: { citation, status: "out_of_scope", note: "題名による引用が多すぎて、確かめられません" }, rows };
  const key = titleKey(title);
  const doubt = doubtAboutPlaces(unreadPlacesOfTitle(store, kind, (label) => isShortFor(title, key, titleKey(label))));
  if (doubt) return { verdict: { citation, status: doubt.status, note: `確かめられません（${doubt.reason}）` }, rows };
  const nearest = nearestTitled(store, kind.name, title).map((each) => `${citationOf(each)}「${each.title}」`);
  return { verdict: { citation, status: "not_found", nearest, note: `この題名の${kind.label}はありません` }, rows };
}
