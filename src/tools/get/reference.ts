import { citationOf } from "../../citations/keys.ts";
import { dayInJapan } from "../../japanese/dates.ts";
import { placeOf } from "../../library/describe/summary.ts";
import { questionInEdition } from "../../library/documents/questions.ts";
import { writtenAddress } from "../../library/statutes/open.ts";
import { inFull } from "../../sources/egov/ids.ts";
import { kindNamed } from "../../sources/index.ts";
import type { Cited } from "./open.ts";

/** The line that a memo would cite the document with. */
export function referenceTo({ opened, whole, onPage }: Cited): string {
  const { docId, content, url, fetchedAt } = opened;
  const address = writtenAddress(opened, whole);
  const { hasBooks, isNumbered, site, names } = kindNamed(opened.kind);
  const number = hasBooks ? docId : ` ${citationOf(opened)}`;
  const name =
    names?.of({ ...opened, issuedAt: content.issuedAt })[0] ??
    questionInEdition(opened) ??
    placeOf(opened)[0] + (isNumbered && !onPage ? number : "");
  const seenOn = inJapanese(dayInJapan(fetchedAt));
  if (content.edition) {
    const provision = `${name}${inFull(docId)}${address?.replace(/ |#\d+/g, "") ?? ""}`;
    return `${provision}（${inJapanese(content.edition.enforcedOn)}施行の版。${site.label} ${url}、${seenOn}取得）`;
  }
  return `${site.label} ${name}${content.title && `「${content.title}」`}${address ?? ""}（${url}、${seenOn}取得）`;
}

function inJapanese(day: string): string {
  return day.replace(/(\d+)-0?(\d+)-0?(\d+)/, "$1年$2月$3日");
}
