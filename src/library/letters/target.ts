import { type LetterName, letterCitationsIn, lettersBeside } from "../../citations/letters.ts";
import { readCitations } from "../../citations/read.ts";
import { foldCited } from "../../japanese/fold.ts";
import { isAddress } from "../../model/addresses.ts";
import type { NtaError } from "../../support/errors.ts";

export interface LetterTarget {
  type: "letter";
  letter: LetterName;
  address?: string;
  /** Set where the words were only taken for a title because they are no citation: the error if none has it. */
  unreadable?: NtaError;
}

const TITLE = /^(.{4,}について」?(?:\([^()\d]{2,6}\))?」?)(?:通達)?\s*の?(?:記の?)?(.*)$/s;
const WITH_NUMBER = /^(.+?)\s*の?((?:[第問]?\d|\(\d).{0,15})$/s;

/** The letter that a whole input cites by its number, its title or its short name. */
export function letterNamedBy(input: string): LetterTarget | undefined {
  const text = plain(input);
  const [cited] = letterCitationsIn(text);
  const [, title, rest] = TITLE.exec(text) ?? [];
  if (cited?.start !== 0 && !title) return undefined;
  const others = readCitations(text).filter((each) => each.type !== "law");
  const address = cited && text.slice(cited.nameEnd).replace(/^\s*の?(?:記の?)?|《[^《》]*》|「[^「」]*」/g, "");
  if (cited?.start === 0 && isAddressOrNothing(address))
    return lettersBeside(others, [cited]).length > 0 ? letterTarget(cited.letter, address) : undefined;
  // A title can also follow a citation, or be that of a book before its clause.
  const isAnother = others.some(({ start, end }) => start === 0 || end > (title?.length ?? 0));
  return title && !isAnother && isAddressOrNothing(rest) ? letterTarget({ title }, rest) : undefined;
}

/** Words that are no citation may be a title without its ending, or a short name without its 通達. */
export function letterGuessedFrom(input: string, unreadable: NtaError): LetterTarget {
  const text = plain(input);
  const [, words, address] = WITH_NUMBER.exec(text) ?? [];
  const isSplit = words !== undefined && isAddressOrNothing(address);
  return { ...letterTarget({ title: isSplit ? words : text }, isSplit ? address : undefined), unreadable };
}

function letterTarget(letter: LetterName, address: string | undefined): LetterTarget {
  return { type: "letter", letter, address: address?.trim() || undefined };
}

function plain(input: string): string {
  return foldCited(input)
    .trim()
    .replace(/[。、]$/, "")
    .replace(/^個別通達 ?(?![ a-z])/, "")
    .replace(/^「([^「」]*(?:通達|Q&A|\d)[^「」]{0,8})」$/, "$1");
}

function isAddressOrNothing(text = ""): boolean {
  return text.trim() === "" || isAddress(text);
}
