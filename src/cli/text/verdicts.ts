import { inAgencyStyle } from "../../citations/agency-style.ts";
import type { Status } from "../../library/verdict.ts";
import type { ResultOf } from "../../tools/definition/tool.ts";
import type { verifyCitations } from "../../tools/verify-citations.ts";
import type { Fact, Sheet } from "./sheet.ts";

type Label = [label: string, color: "green" | "red" | "yellow"];

const STATUSES: Record<Status, Label> = {
  found: ["実在", "green"],
  not_found: ["存在しない", "red"],
  deleted: ["削除済み", "red"],
  withdrawn: ["掲載終了", "red"],
  quote_mismatch: ["引用文が違う", "red"],
  title_mismatch: ["題名が違う", "red"],
  not_loaded: ["確認できない", "yellow"],
  out_of_scope: ["対象外", "yellow"],
};

const VERDICTS: Record<ResultOf<typeof verifyCitations>["verdict"], Label> = {
  verified: ["すべて確認できました", "green"],
  faulty: ["誤りがあります", "red"],
  unchecked: ["確認できないものがあります", "yellow"],
};

export function showVerdicts(sheet: Sheet, response: ResultOf<typeof verifyCitations>): void {
  const { verdict, count, faults, unchecked, citations, as_of, freshness } = response;
  const [heading, color] = count === 0 ? (["引用は見つかりませんでした", "yellow"] as Label) : VERDICTS[verdict];
  sheet.line(
    `${sheet.paint(color, heading)}: 引用 ${count} 件（誤り ${faults}、未確認 ${unchecked}、確認済み ${count - faults - unchecked}）`,
  );
  if (count > 0) sheet.blank();
  for (const each of citations) {
    const { line, page, status, citation, address, title, given_title, nearest, quote, closest, found_in, note } = each;
    const [label, color] = STATUSES[status];
    const place = `${page ? `${page} ページ ` : ""}${line} 行目`;
    sheet.line(
      [place, sheet.paint(color, `[${label}]`), sheet.paint("cyan", inAgencyStyle(citation, address)), title ?? note]
        .filter(Boolean)
        .join(" "),
    );
    const facts: Fact[] = [
      ["注", title === undefined ? undefined : note],
      ["近いもの", nearest?.join("、")],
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
