import { Database } from "bun:sqlite";

/** Pairs of characters that hold no hiragana, and single kanji. */
function tokensOf(text) {
  const runs =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{sc=Han}ァ-ヶーa-z0-9]+/gu) ?? [];
  return runs.flatMap((run) =>
    [...run].flatMap((char, at, chars) => [
      ...(/\p{sc=Han}/u.test(char) ? [char] : []),
      ...(chars[at + 1] ? [char + chars[at + 1]] : []),
    ]),
  );
}

/** What our ranking is compared with: FTS5's own BM25 with a title boost, and no thesaurus or structure. */
export function plainBm25(documents) {
  const db = new Database();
  db.run("CREATE VIRTUAL TABLE docs USING fts5 (title, body, tokenize = 'ascii')");
  const insert = db.prepare("INSERT INTO docs (rowid, title, body) VALUES (?, ?, ?)");
  db.transaction(() => {
    for (const [index, { title, text }] of documents.entries())
      insert.run(index, tokensOf(title).join(" "), tokensOf(text).join(" "));
  })();
  const search = db.prepare("SELECT rowid FROM docs WHERE docs MATCH ? ORDER BY bm25(docs, 5, 1) LIMIT 10");
  return (question) => {
    const query = [...new Set(tokensOf(question))].map((token) => `"${token}"`).join(" OR ");
    return query ? search.values(query).map(([index]) => documents[index].citation) : [];
  };
}
