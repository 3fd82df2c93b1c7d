import { SUPPLEMENT } from "../sources/egov/ids.ts";
import type { LawCitation } from "./laws.ts";
import { type AmendingLaw, orderUnder, referenceOf } from "./statutes.ts";

// Prose names an amending law by its year, as in 28年改正法附則52, and only the statute knows that law's number.

/** The id of an article of a 附則, with as much of the amending law's number as is known: 平28法15附則52, 28年改正附則52. */
export function supplementId({ era = "", year, type, number }: AmendingLaw, article: string): string {
  return `${era}${year}${era && type && number ? type + number : "年改正"}${SUPPLEMENT}${article}`;
}

/** Gives a citation of an amending law's 附則 its statute and its article, so that it links. `act` is the text's own. */
export function placedInStatute(citation: LawCitation, act: string): LawCitation {
  const reference = citation.appendix?.startsWith(SUPPLEMENT) ? referenceOf(citation) : undefined;
  if (!reference?.amendedBy || !reference.number) return citation;
  const { amendedBy, name: statute = act, number, labels, otherParagraphs } = reference;
  const numberOf = (unit: string): string | undefined =>
    labels.find((label) => label.includes(unit))?.replace(/[第項号]/g, "");
  return {
    ...citation,
    name: orderUnder(statute, amendedBy.type) ?? statute,
    article: supplementId(amendedBy, number),
    paragraph: Number(numberOf("項")) || undefined,
    otherParagraphs,
    item: numberOf("号"),
  };
}
