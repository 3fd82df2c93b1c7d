import type { Division } from "../../model/filing.ts";
import type { Tax } from "../../model/taxes.ts";

/** The tribunal's 13 taxes: our taxonomy, its heading, and what `--tax` finds it under. */
const TAXES: [taxonomy: string, heading: string, taxes: Tax[]][] = [
  ["tsusoku", "国税通則法関係", ["sonota"]],
  ["shotoku", "所得税法関係", ["shotoku", "gensen", "joto"]],
  ["hojin", "法人税法関係", ["hojin"]],
  ["sozoku", "相続税法関係", ["sozoku", "zoyo", "hyoka"]],
  ["shohi", "消費税法関係", ["shohi"]],
  ["chika", "地価税法関係", ["sonota"]],
  ["toroku", "登録免許税法関係", ["sonota"]],
  ["inshi", "印紙税法関係", ["inshi"]],
  ["kihatsuyu", "揮発油税法関係", ["sonota"]],
  ["juryo", "自動車重量税法関係", ["sonota"]],
  ["choshu", "国税徴収法関係", ["choshu"]],
  ["sochi", "租税特別措置法関係", ["sonota"]],
  ["tabako", "たばこ税法関係", ["sonota"]],
];

export function taxesOf(taxonomy: string): Tax[] {
  return TAXES.find(([each]) => each === taxonomy)?.[2] ?? ["sonota"];
}

/** 法人税法関係 also answers to 法人税法 and 法人税. */
export function taxHeading(taxonomy: string): Division {
  const title = TAXES.find(([each]) => each === taxonomy)?.[1] ?? "その他";
  return { label: taxonomy, title, names: [title.replace(/法関係$/, ""), title.replace(/^国税|法関係$/g, "")] };
}

/** The indexes misspell some headings, as 相続税関係 or 徴収税法関係. */
export function taxHeaded(printed: string): { taxonomy: string; heading: string } {
  const stem = (heading: string): string => heading.replace(/^国税|税?法?(?:関係)?$/g, "");
  const [taxonomy = "sonota", heading = printed] = TAXES.find(([, each]) => stem(each) === stem(printed)) ?? [];
  return { taxonomy, heading };
}
