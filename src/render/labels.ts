import type { Status } from "../library/verdict.ts";

// What people read, in the terminal and in the reader, for the words that JSON has.

type Label = [label: string, color: "green" | "red" | "yellow"];
type Verdict = "verified" | "faulty" | "unchecked";

export const STATUS_LABELS: Record<Status, Label> = {
  found: ["実在", "green"],
  not_found: ["存在しない", "red"],
  deleted: ["削除済み", "red"],
  withdrawn: ["掲載終了", "red"],
  quote_mismatch: ["引用文が違う", "red"],
  title_mismatch: ["題名が違う", "red"],
  not_loaded: ["確認できない", "yellow"],
  out_of_scope: ["対象外", "yellow"],
};

const VERDICT_LABELS: Record<Verdict, Label> = {
  verified: ["すべて確認できました", "green"],
  faulty: ["誤りがあります", "red"],
  unchecked: ["確認できないものがあります", "yellow"],
};

export function verdictLabelOf({ verdict, count }: { verdict: Verdict; count: number }): Label {
  return count === 0 ? ["引用は見つかりませんでした", "yellow"] : VERDICT_LABELS[verdict];
}

export const CHANGE_LABELS: Record<string, string> = {
  first_seen: "初回取得",
  added: "追加",
  amended: "改正",
  renumbered: "番号変更",
  withdrawn: "掲載終了",
  restored: "再掲載",
};

/** The thesaurus's terms that a search added. The words that led to them are often stems, which read as misprints. */
export function addedWordsLabel(keyword: string, expanded: { terms: string[] }[] = []): string | undefined {
  const added = [...new Set(expanded.flatMap(({ terms }) => terms))].filter((term) => !keyword.includes(term));
  return added.length > 0 ? `あわせて探した語: ${added.join("、")}` : undefined;
}
