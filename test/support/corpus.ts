import { citationOf } from "../../src/citations/keys.ts";
import { plainText } from "../../src/model/wording.ts";
import { KIND_NAMES } from "../../src/sources/index.ts";
import { contentOf, documentsOf } from "../../src/store/documents.ts";
import { openStore } from "../../src/store/open.ts";

/** The documents of a DB as plain text, read past the index. */
export function corpusOf(dbPath, kinds = KIND_NAMES) {
  const store = openStore(dbPath);
  const documents = kinds.flatMap((kind) => documentsOf(store, kind));
  const corpus = documents.map((row) => ({
    ...row,
    citation: citationOf(row),
    text: plainText(contentOf(store, row.id).blocks).replaceAll("[画像: ", "["),
  }));
  store.close();
  return corpus;
}

/** Numbers from 0 to 1, the same for the same seed. */
export function seededRandom(seed) {
  let draws = 0;
  return () => Bun.hash.xxHash32(String(draws++), seed) / 2 ** 32;
}
