import { foldWidthAndSpaces } from "../japanese/fold.ts";

/** The id of a question in one edition of its booklet: インボイスQ&A問57〔令和6年4月〕. Numbers move between editions. */
export function inEdition(docId: string, edition: string): string {
  const plain = foldWidthAndSpaces(edition);
  return `${docId}〔${plain.replace(/(?<=月)(?:\d+日)?(?:最終)?(?:改訂|改定|更新)?版?$/, "")}〕`;
}

export function namesEdition(docId: string): boolean {
  return /\d〔[^〔〕]+〕$/.test(docId);
}

/** The id of the second or a later text that a book prints under one number: 9-2-9〔2〕. */
export function withRepeatMark(number: string, repeat: number): string {
  return repeat > 1 ? `${number}〔${repeat}〕` : number;
}

export function withoutRepeatMark(docId: string): string {
  return docId.replace(/〔\d+〕$/, "");
}
