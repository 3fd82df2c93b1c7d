import { eraDateOf, firstDateIn, parseDay } from "../../japanese/dates.ts";
import { foldWidth } from "../../japanese/fold.ts";
import type { Division } from "../../model/filing.ts";
import type { Absence, Described } from "../../model/kind.ts";

// People cite a decision by its date, its volume and its page, in any combination. A name is one such combination
// in one spelling: 平成11年12月22日裁決（裁決事例集No.58 1頁）.

/** What is known of where and when a decision was printed. */
export interface Printed {
  date?: string;
  volume?: number;
  page?: number;
}

// More than any one decision takes up in print.
const MOST_PAGES = 100;

/** A volume, and perhaps a page of it. */
export const SERIES =
  /(?:裁決事例集|裁決集|裁事) ?(?:[Nn][Oo]\.? ?|№ ?|第)?(\d{1,3})(?!\d) ?[集巻号]?(?:[-、,・ ]{0,3}(?:(\d{1,4}) ?(?:頁|ページ)|[Pp]\.? ?(\d{1,4})))?/;

/** The date, volume and page that a heading or a name gives. */
export function printedIn(text: string): Printed {
  const [, volume, before, page = before] = SERIES.exec(foldWidth(text)) ?? [];
  return { date: firstDateIn(text), volume: numberOf(volume), page: numberOf(page) };
}

export function nameOf({ date, volume, page }: Printed): string {
  const series = volume && `裁決事例集No.${volume}${page ? ` ${page}頁` : ""}`;
  return date ? `${eraDateOf(date)}裁決${series ? `（${series}）` : ""}` : series || "";
}

/** The alias of a decision that has a page, and the id of a 要旨 that has nothing else. */
export function pageId({ volume, page }: Printed): string | undefined {
  return volume && page ? `${volume}/p${page}` : undefined;
}

function printedOf({ docId, alias, issuedAt }: Described): Printed {
  const [, volume, page] = /^(\d+)\/(?:p(\d+))?/.exec(alias ?? docId) ?? [];
  return { date: issuedAt ?? undefined, volume: numberOf(volume), page: numberOf(page) };
}

export function namesOf(document: Described): string[] {
  const { date, volume, page } = printedOf(document);
  const names = [{ date, volume, page }, { date, volume }, { date }, ...(page ? [{ volume, page }] : [])].map(nameOf);
  return [...new Set(names), wholeVolume(volume)].filter(Boolean);
}

/** The volume that a decision is in, by each of the ways in which people name one. */
export function volumeHeading(docId: string): Division {
  const volume = Number.parseInt(docId, 10);
  const names = [`No.${volume}`, `No${volume}`, `${volume}集`, `${volume}巻`];
  return { label: String(volume), title: nameOf({ volume }) || "巻の分からないもの", names };
}

/** 126/2 is 126/02, and a day in digits is the name of its decisions. */
export function idKey(docId: string): string {
  const date = /^\d{4}[-/]/.test(docId) ? parseDay(docId) : undefined;
  return date ? nameOf({ date }) : docId.replace(/(?<=^\d+\/)\d$/, "0$&");
}

export function doubtAbout(name: string): string | undefined {
  return name.endsWith("裁決")
    ? "日付だけで照合しました。同じ日付の別の裁決でないか、題名で確かめてください"
    : undefined;
}

/** Few decisions are published, so a name that we lack may well be a real one. */
export function absenceOf(name: string, isHeld: (name: string) => boolean): Absence | undefined {
  const [, idVolume, idPage] = /^(\d+)\/p(\d+)/.exec(name) ?? [];
  const ofId = numberOf(/^(\d+)\/\d+$/.exec(name)?.[1]);
  if (ofId && isHeld(wholeVolume(ofId))) return undefined;
  if (ofId) return { reason: `${nameOf({ volume: ofId })} はローカル DB にありません`, isCertain: false, near: [] };
  const { date, volume = numberOf(idVolume), page = numberOf(idPage) } = printedIn(name);
  if (!date && name.endsWith("裁決")) return { reason: "暦に無い日付です", isCertain: true, near: [] };
  if (volume && !date && !page)
    return { reason: "巻だけでは、どの裁決か分かりません", isCertain: false, near: [wholeVolume(volume)] };
  // A page in the middle of a decision is nearest to the page on which that begins.
  const pages = Array.from({ length: Math.min(page ?? 0, MOST_PAGES) }, (_, back) => ({
    volume,
    page: (page as number) - back,
  }));
  const near = [...pages, { date, volume }, { date }].map(nameOf).filter(isHeld);
  if (date && page && isHeld(nameOf({ volume, page })))
    return { reason: `${nameOf({ volume, page })} の裁決は、日付が違います`, isCertain: true, near };
  const reason = /裁 ?\(|[非未]公|未.載|F0-/.test(name)
    ? "非公表の裁決は収録しておらず、公表された裁決にも裁決番号は載っていません"
    : page
      ? "その頁から始まる裁決を収録していません。頁が分かるのは、おおむね No.78 までの各裁決の最初の頁だけです"
      : "収録している公表裁決にはありません。公表されていない裁決の可能性があります";
  return { reason, isCertain: false, near };
}

/** The name that all of a volume's decisions answer to. No citation has it, since it names no one of them. */
function wholeVolume(volume: number | undefined): string {
  return volume ? `${volume}/` : "";
}

function numberOf(digits: string | undefined): number | undefined {
  return digits === undefined ? undefined : Number(digits);
}
