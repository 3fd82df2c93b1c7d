import { inAgencyStyle } from "../../citations/agency-style.ts";
import { STATUS_LABELS, verdictLabelOf } from "../../render/labels.ts";
import type { ResultOf } from "../../tools/definition/tool.ts";
import type { verifyCitations } from "../../tools/verify-citations.ts";
import type { Fact, Sheet } from "./sheet.ts";

export function showVerdicts(sheet: Sheet, response: ResultOf<typeof verifyCitations>): void {
  const { count, faults, unchecked, citations, as_of, freshness } = response;
  const [heading, color] = verdictLabelOf(response);
  sheet.line(
    `${sheet.paint(color, heading)}: 引用 ${count} 件（誤り ${faults}、未確認 ${unchecked}、確認済み ${count - faults - unchecked}）`,
  );
  if (count > 0) sheet.blank();
  for (const each of citations) {
    const { line, page, status, citation, address, title, given_title, nearest, quote, closest, found_in, note } = each;
    const [label, color] = STATUS_LABELS[status];
    const place = `${page ? `${page} ページ ` : ""}${line} 行目`;
    // Where only a part is absent, the document's own name would say that the document is.
    const isPartAbsent = status === "not_found" && title !== undefined;
    const name = sheet.paint("cyan", isPartAbsent ? each.text : inAgencyStyle(citation, address));
    const matched = each.quotes_matched && `（引用文 ${each.quotes_matched} 件が一致）`;
    const about = isPartAbsent ? undefined : (title ?? note);
    sheet.line([place, sheet.paint(color, `[${label}]`), name, about].filter(Boolean).join(" ") + (matched || ""));
    const facts: Fact[] = [
      ["注", title === undefined ? undefined : note],
      ["近いもの", nearest?.map(nearestInAgencyStyle).join("、")],
      ["候補", status === "found" ? undefined : each.candidates?.join("、")],
      ["書かれた題名", given_title],
      ["引用文", status === "found" ? undefined : quote],
      ["本文", closest],
      ["この文がある文書", found_in && `${found_in.citation} ${found_in.title}`],
    ];
    sheet.facts(facts, 4);
  }
  if (as_of || freshness.warning) sheet.blank();
  sheet
    .note(as_of && `法令は ${as_of} の時点の条文で確かめました。通達などは現在の文面です。`)
    .note(freshness.warning)
    .note(response.hint);
}

function nearestInAgencyStyle(nearest: string): string {
  const [, citation = nearest, address] = /^(\S+) (第\d+[項号].*)$/.exec(nearest) ?? [];
  return address ? inAgencyStyle(citation, address) : nearest;
}
