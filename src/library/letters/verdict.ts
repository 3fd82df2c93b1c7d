import { citationOf } from "../../citations/keys.ts";
import { designationOf } from "../../citations/letters.ts";
import { foldLabels, partsNamed, partsNear, partsOf } from "../../model/addresses.ts";
import { plainText } from "../../model/wording.ts";
import { kindNamed } from "../../sources/index.ts";
import { designationsOfDocument } from "../../store/designations.ts";
import { contentOf, type DocumentRow } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { unchecked } from "../absence.ts";
import type { Judgement, Verdict } from "../verdict.ts";
import { hasTitle, lettersNamed, lettersNear, otherYearsNote, principalOf, unloadedKinds } from "./find.ts";
import type { LetterTarget } from "./target.ts";

const NEAREST = 4;

/** The Agency publishes only some of its letters, so one that we lack is never said not to exist. */
export function verdictOnLetter(
  store: Store,
  target: LetterTarget,
  written: string,
  verdictOnRow: (row: DocumentRow) => Verdict,
): Judgement {
  const { letter, address } = target;
  const rows = lettersNamed(store, target);
  const row = principalOf(rows);
  if (rows.length === 0) {
    const undated =
      letter.number && letter.title ? lettersNamed(store, { ...target, letter: { ...letter, when: undefined } }) : [];
    const misdated = undated.find((each) => hasTitle(each, letter));
    if (misdated) {
      const note = `この番号と題名の文書は、日付が違います（${misdated.issuedAt}）`;
      return { verdict: { ...verdictOnRow(misdated), status: "title_mismatch", note }, rows: [misdated] };
    }
    const isLoaded = unloadedKinds(store).length === 0;
    const nearest = unlessEmpty(lettersNear(store, letter).slice(0, NEAREST).map(citationOf));
    const reason = isLoaded
      ? "収録した文書に、この番号・日付・名前のものはありません"
      : "個別通達などの投入が済んでいません";
    const status = isLoaded ? "out_of_scope" : "not_loaded";
    return { verdict: { ...unchecked(written, { status, reason }), nearest }, rows };
  }
  if (!row) {
    const note = `当てはまる文書が ${rows.length} 件あり、どれのことか決められません。日付や題名を添えてください`;
    return { verdict: { citation: written, status: "out_of_scope", candidates: rows.map(citationOf), note }, rows };
  }
  const verdict = verdictOnRow(row);
  if (rows.length > 1)
    Object.assign(verdict, { candidates: rows.map(citationOf), note: verdict.note ?? otherYearsNote(rows, row) });
  if (!target.unreadable && !hasTitle(row, letter))
    return { verdict: { ...verdict, status: "title_mismatch", note: "この番号の文書は、題名が違います" }, rows };
  const own = letter.sentWith?.length ? designationsOfDocument(store, row.id) : [];
  const stray = letter.sentWith?.find((number) => !own.includes(designationOf({ number })));
  if (stray && verdict.status === "found") {
    const note = `${letter.number} はこの文書ですが、${stray} はこの文書の番号にありません。別の通達なら、分けて書いてください`;
    return { verdict: { ...verdict, status: "out_of_scope", note }, rows };
  }
  if (letter.number && !letter.when && !letter.title)
    verdict.note ??= `発遣番号は年ごとに振り直されます。収録しているのは${row.issuedAt ? ` ${row.issuedAt} 付の` : "この"} 1 件です`;
  const isChecked = address !== undefined && verdict.status === "found";
  return { verdict: { ...verdict, ...(isChecked && verdictOnParagraph(store, row, address)) }, rows: [row] };
}

function verdictOnParagraph(store: Store, row: DocumentRow, address: string): Partial<Verdict> {
  const { blocks, missingParts, pdfs, parts } = store.memo(`outline ${row.id}`, () => {
    const content = contentOf(store, row.id);
    return { ...content, parts: partsOf(content.blocks) };
  });
  const wanted = kindNamed(row.kind).canonicalAddress(address);
  const [part] = partsNamed(parts, wanted);
  if (part) return { address: part.name };
  const citation = citationOf(row);
  const outer = wanted.replace(/の?\(\d+\).*/, "");
  const [item] = outer === wanted ? [] : partsNamed(parts, outer);
  if (missingParts || (pdfs && !item && !parts.some(({ address }) => address.some((label) => /^\d/.test(label)))))
    return {
      status: "not_loaded",
      note: `${citation} はありますが、${address} は取得できていないページや PDF にある可能性があります`,
    };
  // A number can stand in a table or within a sentence, where we read no label.
  const text = foldLabels(plainText(item ? blocks.slice(item.start, item.end) : blocks));
  const label = RegExp.escape(item ? (/[(イロハニホヘ][^(イロハニホヘ]*$/.exec(wanted)?.[0] ?? "") : outer);
  if (parts.length === 0 || new RegExp(item ? label : `(?:^|\\| )${label}[ .]`, "m").test(text))
    return {
      status: "out_of_scope",
      note: `${citation} はありますが、${address} がその段落かどうかは確かめられません`,
    };
  const numbered = parts.filter(({ name }) => !name.includes("注"));
  const nearest = partsNear(numbered, wanted, NEAREST).map(({ name }) => `${citation} ${name}`);
  return { status: "not_found", nearest, note: `${citation} はありますが、その中に ${address} はありません` };
}
