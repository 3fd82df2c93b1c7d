import type { AmendingLaw, StatuteReference } from "../../citations/statutes.ts";
import { type Part, partsOf } from "../../model/addresses.ts";
import type { Block } from "../../model/document.ts";
import { covers, idKey, inFull, isArticle, SUPPLEMENT, supplementOf } from "../../sources/egov/ids.ts";
import { abbrOf } from "../../sources/egov/laws.ts";

// Which of a statute's documents, and which part of one, a reference names.

/** Whether a document could be the one meant. A 附則 never answers for an article of the main provisions. */
export function couldBeMeant({ division, number, amendedBy }: StatuteReference, docId: string): boolean {
  const supplement = supplementOf(docId);
  if (division !== "supplement") return !supplement && isNumbered(docId, number);
  if (!supplement || (amendedBy && !isOfAmendingLaw(supplement.act, amendedBy))) return false;
  // Where a 附則 has no articles, 附則2 is its second paragraph.
  return number === "" || isNumbered(supplement.article, number) || (supplement.article === "" && Boolean(amendedBy));
}

/** Of those that could be meant, the likeliest. With no amending law, 附則 is the statute's own. */
export function likeliest<Named extends { docId: string }>(reference: StatuteReference, found: Named[]): Named[] {
  const preferred = (among: Named[], test: (docId: string) => boolean): Named[] => {
    const passed = among.filter(({ docId }) => test(docId));
    return passed.length > 0 ? passed : among;
  };
  const own = reference.amendedBy ? found : preferred(found, (docId) => !supplementOf(docId)?.act);
  const numberOf = (docId: string): string => supplementOf(docId)?.article ?? docId;
  return preferred(
    preferred(own, (docId) => isNumbered(numberOf(docId), reference.number)),
    (docId) => idKey(numberOf(docId)) === idKey(reference.number),
  );
}

/** The labels that a reference names within a document. */
export function labelsWithin({ division, number, labels }: StatuteReference, docId: string): string[] {
  const isParagraph = division === "supplement" && number !== "" && supplementOf(docId)?.article === "";
  return isParagraph ? [`第${number}項`, ...labels] : labels;
}

/** The parts that have these labels. An item may be cited without its paragraph, and can lie in a deleted range. */
export function partsLabelled(blocks: Block[], labels: string[]): Part[] {
  const hasParagraph = labels[0]?.endsWith("項");
  return partsOf(blocks).filter(({ address }) => {
    const own = !hasParagraph && address[0]?.endsWith("項") ? address.slice(1) : address;
    return own.length === labels.length && own.every((label, depth) => coversLabel(label, labels[depth] as string));
  });
}

/** A reference as a memo writes it. */
export function describe({ name = "", division, number, amendedBy }: StatuteReference): string {
  if (division !== "supplement") return name + inFull(number);
  const { era = "", year, type = "", number: own } = amendedBy ?? {};
  if (!amendedBy || own) return name + inFull(`${amendedBy ? era + year + type + own : ""}${SUPPLEMENT}${number}`);
  return `${name}${inFull(SUPPLEMENT + number)}（${era}${year}年改正）`;
}

/** The citations of the articles around an absent one. */
export function nearestTo(reference: StatuteReference, docIds: string[], count: number): string[] {
  const { division, name = "", number } = reference;
  const alike = docIds.filter((docId) => {
    if (division === "supplement") return couldBeMeant({ ...reference, number: "" }, docId) && isOwnIfUnnamed(docId);
    return !supplementOf(docId) && isArticle(docId) === (division === "main");
  });
  function isOwnIfUnnamed(docId: string): boolean {
    return Boolean(reference.amendedBy) || !supplementOf(docId)?.act;
  }
  const after = alike.findLastIndex((docId) => idKey(supplementOf(docId)?.article ?? docId) < idKey(number)) + 1;
  const start = Math.max(0, Math.min(after - count / 2, alike.length - count));
  return alike.slice(start, start + count).map((docId) => abbrOf(name) + docId);
}

function isNumbered(numbers: string, number: string): boolean {
  if (!isArticle(number)) return !isArticle(numbers) && idKey(numbers) === idKey(number);
  return isArticle(numbers) && (numbers === number || (!number.includes("~") && covers(numbers, number)));
}

function coversLabel(label: string, wanted: string): boolean {
  const numbers = (text: string): string => text.replace(/[第項号]/g, "");
  if (!label.includes("~") || /[項号]/.exec(label)?.[0] !== /[項号]/.exec(wanted)?.[0]) return label === wanted;
  return /\d/.test(wanted) ? covers(numbers(label), numbers(wanted)) : label.split("~").includes(wanted);
}

function isOfAmendingLaw(act: string, { era, year, type, number }: AmendingLaw): boolean {
  const [, ownEra, ownYear, ownType = "", ownNumber] = /^(.)(\d+)(\D+)(\d+)$/.exec(act) ?? [];
  return (
    Number(ownYear) === year &&
    (!era || era === ownEra) &&
    (!type || ownType.includes(type)) &&
    (!number || number === Number(ownNumber))
  );
}
