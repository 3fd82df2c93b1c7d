import { citationOf } from "../../citations/keys.ts";
import type { DocumentRow } from "../../store/documents.ts";
import { commandFor } from "../../store/location.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { searchAction } from "../actions.ts";
import { NO_DOCUMENTS } from "../db-errors.ts";
import { standingOf } from "../describe/summary.ts";
import { downloadAction } from "../downloads.ts";
import type { Library } from "../library.ts";
import { type OpenedDocument, openStored } from "../opened.ts";
import { described, hasTitle, lettersNamed, lettersNear, otherYearsNote, principalOf, unloadedKinds } from "./find.ts";
import type { LetterTarget } from "./target.ts";

/** The one letter that a number, a title or a short name stands for. */
export async function obtainLetter(library: Library, target: LetterTarget): Promise<OpenedDocument> {
  const { letter, unreadable } = target;
  const written = letter.number ?? letter.name ?? letter.title ?? "";
  const opened = await library[unreadable ? "readIfUsable" : "read"](NO_DOCUMENTS, (store) => {
    const rows = lettersNamed(store, target);
    const row = principalOf(rows);
    if (row && (unreadable || hasTitle(row, letter)))
      return { ...openStored(store, row), caveat: otherYearsNote(rows, row) };
    const near = unlessEmpty(rows) ?? lettersNear(store, letter);
    if (unreadable && near.length === 0) return undefined;
    const hint = `次のどれかなら、それを指定してください: ${near.map(described).join("、")}`;
    const candidates = unlessEmpty(near.map(candidateOf));
    if (rows.length > 1 && !row)
      throw invalid("citation", written, `当てはまる文書が ${rows.length} 件あります`, hint, { candidates });
    if (row) throw invalid("citation", written, "この番号の文書は、題名が違います", hint, { candidates });
    if (unreadable) throw invalid("citation", written, "引用として読み取れません", hint, { candidates });
    const download = unlessEmpty(unloadedKinds(store))?.join(" ");
    const why = download
      ? `まだ投入していない文書かもしれません。\`${commandFor(library.location, `download ${download}`)}\` で投入できます。`
      : "国税庁がサイトに載せていない通達もあります。";
    throw new NtaError(
      "DOC_NOT_FOUND",
      `ローカル DB に ${written}${letter.when ? `（${letter.when}）` : ""} という文書はありません`,
      {
        hint: why + (candidates ? hint : ""),
        retryable: false,
        candidates,
        next_actions: [
          download ? downloadAction(library.location, `download ${download}`) : searchAction("nta_search"),
        ],
      },
    );
  });
  if (!opened) throw unreadable;
  return opened;
}

function candidateOf(row: DocumentRow): object {
  return { citation: citationOf(row), title: row.title, issuedAt: row.issuedAt, standing: standingOf(row) };
}
