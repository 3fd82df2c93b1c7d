import { foldWidth } from "../japanese/fold.ts";

/** The id of a question in one edition of its booklet: インボイスQ&A問57〔令和6年4月〕. Numbers move between editions. */
export function inEdition(docId: string, edition: string): string {
  const plain = foldWidth(edition).replace(/\s/g, "");
  return `${docId}〔${plain.replace(/(?<=月)(?:\d+日)?(?:最終)?(?:改訂|改定|更新)?版?$/, "")}〕`;
}

export function namesEdition(docId: string): boolean {
  return /\d〔[^〔〕]+〕$/.test(docId);
}
