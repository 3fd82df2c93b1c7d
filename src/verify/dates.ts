import type { Span } from "../citations/lists.ts";
import { eraDateOf, parseDay, today } from "../japanese/dates.ts";
import { kindNamed } from "../sources/index.ts";
import type { Finding } from "./quotes.ts";
import type { CitedText } from "./texts.ts";

export const DAY = String.raw`(?:(?:令和?|平成?|昭和?|[RHS]) ?(?:元|\d{1,2})|(?:19|20)\d\d) ?[年.・/] ?\d{1,2} ?[月.・/] ?\d{1,2}日?`;

// These are the days of something other than the document.
const OF_SOMETHING_ELSE = "改正|現在|時点|閲覧|確認|更新|取得|施行|適用|以[後降]|まで|から";
const IN_PARENTHESES = String.raw`\([^()\d]{0,16}?(${DAY})(?![^()]*(?:${OF_SOMETHING_ELSE}))`;
const AFTER = new RegExp(String.raw`^\)? ?${IN_PARENTHESES}`);
const WITHIN = new RegExp(`^[^「]*?(?:${IN_PARENTHESES}|^(${DAY}))|(?<=[裁判決所] ?)(${DAY})`);
const BEFORE = new RegExp(String.raw`(${DAY})付け?の?[^。、\s「」]{0,12}$`);
const REACH = 60;

/** A judgment, a letter or a ruling is also known by its day. Our text of one has the days of its amendments. */
export function findingOnDay(text: string, { start, end }: Span, texts: CitedText[]): Finding | undefined {
  const isUndated = texts.some(({ kind }) => kindNamed(kind).hasBooks);
  if (isUndated || !/\d[年.・/]/.test(text.slice(Math.max(0, start - REACH), end + REACH))) return undefined;
  const found =
    AFTER.exec(text.slice(end, end + REACH)) ??
    BEFORE.exec(text.slice(Math.max(0, start - REACH), start)) ??
    (text.startsWith("http", start) ? null : WITHIN.exec(text.slice(start, end)));
  const written = found?.slice(1).join("");
  if (!written) return undefined;
  const day = parseDay(written.replaceAll("・", "."));
  // 平成32年 never came.
  const era = /^[平昭]/.exec(written)?.[0];
  if (!day || day > today() || (era && !eraDateOf(day).startsWith(era)))
    return { status: "not_found", note: `${written} という日付の文書はありえません` };
  const days = texts.flatMap(({ content }) => content.issuedAt ?? []);
  if (days.length === 0 || days.includes(day) || texts.some(({ whole }) => whole.includes(eraDateOf(day))))
    return undefined;
  return {
    status: "title_mismatch",
    given_title: written,
    note: `この文書の日付は ${eraDateOf(days[0] as string)}です`,
  };
}
