import { inKanji } from "../japanese/numerals.ts";
import { abbrOf } from "../sources/egov/laws.ts";
import { statuteNamed } from "./statutes.ts";

// The Agency's own shorthand for a provision, as under 根拠法令等: 法法34①二イ.

const CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚㉛㉜㉝㉞㉟㊱㊲㊳㊴㊵㊶㊷㊸㊹㊺㊻㊼㊽㊾㊿";
const IN_FULL = /^(.+?)第(\d+)条((?:の\d+)*)$/;
const PROVISION = /^(第\d+項(?:、第\d+項)*)? ?(?:第(\d+)号((?:の\d+)*)((?: [^\s#]+)*))?$/;

/** A citation with its address, in the shorthand where there is one. `get` opens either form. */
export function inAgencyStyle(citation: string, address?: string): string {
  const [, title = "", article, branches] = IN_FULL.exec(citation) ?? [];
  // A name that we do not know is a statute's only by its 第…条.
  const short = title && statuteNamed(title) ? `${abbrOf(title)}${article}${branches}` : citation;
  const [, paragraphs, item, itemBranches = "", below = ""] = PROVISION.exec(address ?? "") ?? [];
  const marks = paragraphs?.match(/\d+/g)?.map((number) => CIRCLED[Number(number) - 1]);
  const circled = marks ? (marks.includes(undefined) ? undefined : marks.join("")) : item && "";
  if (circled === undefined || !/^\D+\d+(?:の\d+)*$/.test(short) || !statuteNamed(short.replace(/\d.*/, "")))
    return address ? `${short} ${address}` : short;
  const kanji = `${item ?? ""}${itemBranches}`.replace(/\d+/g, (number) => inKanji(Number(number)));
  return short + circled + kanji + below.replaceAll(" ", "");
}
