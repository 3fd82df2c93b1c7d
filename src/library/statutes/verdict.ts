import { citationOf } from "../../citations/keys.ts";
import type { StatuteReference } from "../../citations/statutes.ts";
import { today } from "../../japanese/dates.ts";
import { partsNear, partsOf } from "../../model/addresses.ts";
import { plainText } from "../../model/wording.ts";
import { contentOf, type DocumentRow } from "../../store/documents.ts";
import { urlOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";
import { editionFields, whenInForce } from "../describe/editions.ts";
import type { OpenedDocument } from "../opened.ts";
import type { Verdict } from "../verdict.ts";
import { downloadOfLaw } from "./absence.ts";
import { describe, labelsWithin, nearestTo, partsLabelled } from "./match.ts";
import { idsOfStatute, loadedStatute, revisionAdding, storedProvisions, withUnread } from "./stored.ts";

const NEAREST = 4;

/** What the DB can say of a reference to a statute, down to its 項 and 号. */
export function verdictOnStatute(store: Store, reference: StatuteReference): { verdict: Verdict; rows: DocumentRow[] } {
  const rows = storedProvisions(store, reference);
  const [row] = rows;
  if (!row) return { verdict: absentArticle(store, reference), rows };
  // Each order has amending orders of its own, so the one whose extract has that article need not be the one meant.
  const { name, amendedBy } = reference;
  const isOfAnyOrder = !name && !amendedBy?.number && /[政省]/.test(amendedBy?.type ?? "");
  if (rows.length === 1 && !isOfAnyOrder) {
    const content = store.memo(`provision ${row.id}`, () => withUnread(store, row.taxonomy, contentOf(store, row.id)));
    return {
      verdict: verdictOnProvision(reference, {
        ...row,
        deleted: Boolean(row.deleted),
        content,
        url: urlOf(store, row),
      }),
      rows,
    };
  }
  const note = "どの法令の附則か決まらないため、確かめられません。法令名か法令番号を添えてください";
  const candidates = rows.slice(-NEAREST).map(citationOf);
  return { verdict: { citation: describe(reference), status: "out_of_scope", candidates, note }, rows: [] };
}

type Provision = Pick<OpenedDocument, "kind" | "docId" | "taxonomy" | "content" | "url" | "withdrawnAt" | "deleted">;

export function verdictOnProvision(reference: StatuteReference, provision: Provision): Verdict {
  const others = (reference.otherParagraphs ?? []).map((number) => ({ ...reference, labels: [`第${number}項`] }));
  const verdicts = [reference, ...others].map((each) => verdictOnPart(each, provision));
  return verdicts.find(({ status }) => status === "not_found" || status === "out_of_scope") ?? (verdicts[0] as Verdict);
}

function verdictOnPart(reference: StatuteReference, row: Provision): Verdict {
  const { content } = row;
  const { revision, outdated } = editionFields(content);
  const citation = citationOf(row);
  const about = { citation, title: content.title, sourceUrl: row.url, revision };
  // The revision that we lack may have added, moved or removed the very part.
  if (outdated) return { ...about, status: "not_loaded", note: `確かめられません。${outdated}` };
  if (row.withdrawnAt || row.deleted) return { ...about, status: row.withdrawnAt ? "withdrawn" : "deleted" };
  const labels = labelsWithin(reference, row.docId);
  if (labels.length === 0 && !reference.unread) return { ...about, status: "found" };
  const [part] = reference.unread ? [] : partsLabelled(content.blocks, labels);
  if (part) {
    const isEmptied = /^\S+\s削除$/.test(plainText(content.blocks.slice(part.start, part.end)));
    return { ...about, status: isEmptied ? "deleted" : "found", address: part.name };
  }
  const written = reference.unread ?? labels.join("");
  // Rows of a table are cited like items, and a 附則 is printed only in part.
  const hasTable = content.blocks.some(
    ({ type, address = [] }) => type === "table" && (!labels[0]?.endsWith("項") || address[0] === labels[0]),
  );
  if (hasTable || reference.division !== "main")
    return { ...about, status: "out_of_scope", note: `${citation} はありますが、${written} は確かめられません` };
  const coming = content.coming?.[0];
  return {
    ...about,
    status: "not_found",
    nearest: partsNear(partsOf(content.blocks), labels.join(" "), NEAREST).map(({ name }) => `${citation} ${name}`),
    note: `${citation} はありますが、その中に ${written} はありません${coming ? `（この条は ${whenInForce(coming)}の改正で変わります）` : ""}`,
  };
}

function absentArticle(store: Store, reference: StatuteReference): Verdict {
  const { name } = reference;
  const citation = describe(reference);
  const unchecked = (status: Verdict["status"], reason: string): Verdict => ({
    citation,
    status,
    note: `確かめられません（${reason}）`,
  });
  const loaded = name ? loadedStatute(store, name) : undefined;
  if (name && !loaded) {
    return unchecked("out_of_scope", `${name}がローカル DB にありません。\`${downloadOfLaw(name)}\` で投入できます`);
  }
  const adding = loaded && revisionAdding(loaded, reference);
  if (adding) return unchecked("not_loaded", `${whenInForce(adding)}の改正で加わる条で、DB の版にはまだありません`);
  if (!loaded || reference.division === "supplement")
    return unchecked("out_of_scope", "附則は抜粋しか収録されていません");
  const unread = loaded.coming.find(({ adds, enforcedOn }) => !adds && enforcedOn <= today());
  if (unread) return unchecked("not_loaded", `${whenInForce(unread)}の改正を取得できていません`);
  const nearest = nearestTo(reference, idsOfStatute(store, loaded.abbr), NEAREST);
  // Forms and tables have headings of many shapes, and one heading can stand for several.
  if (
    reference.division === "appendix" &&
    (!/^別表第?[\d一二三四五六七八九十]+$/.test(reference.number) || /規則$/.test(name ?? ""))
  )
    return { ...unchecked("out_of_scope", "この見出しの別表や書式は見つかりません"), nearest };
  return { citation, status: "not_found", nearest, revision: editionFields(loaded).revision };
}
