import { beforeAll, describe, expect, test } from "bun:test";
import fc from "fast-check";
import { fold } from "../../src/japanese/fold.ts";
import { spellingOf, spellingPattern } from "../../src/japanese/spelling.ts";
import { Matches } from "../../src/search/matches.ts";
import { Scope } from "../../src/search/scope.ts";
import { wordsOf } from "../../src/search/words.ts";
import { integrityProblems } from "../../src/store/integrity.ts";
import { openOrCreateStore, openStore } from "../../src/store/open.ts";
import { writeDocuments } from "../../src/store/writer.ts";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";

const indexed = (store, kind, keyword) => {
  const words = wordsOf(keyword).map((text) => [{ text, spelling: spellingOf(text) }]);
  return new Matches(new Scope(store, [kind]), words).ids.toSorted((a, b) => a - b);
};

const scanned = (documents, keyword) => {
  const patterns = wordsOf(keyword).map((word) => new RegExp(spellingPattern(spellingOf(word))));
  const hits = documents.filter(
    ({ folded }) => patterns.length > 0 && patterns.every((pattern) => pattern.test(folded)),
  );
  return hits.map(({ id }) => id).toSorted((a, b) => a - b);
};

describe("a hit is exactly a document that contains every word after folding", () => {
  const pieces = [
    ..."役員給与取り扱い貸し倒れのはか月ヶ箇ｶﾞァーコ𠮷塡填①1２0,-−%_'.§ \n\"(*:\\^{|",
    "IC",
    "ｉｃ",
    "economic",
    "OR",
    "NEAR",
    "てん",
  ];
  const text = (most) =>
    fc.array(fc.constantFrom(...pieces), { maxLength: most, size: "max" }).map((chosen) => chosen.join(""));
  const documentsOf = (texts) =>
    texts.map(([title, body], index) => ({
      kind: "qa",
      docId: `shohi/01/${index}`,
      taxonomy: "shohi",
      path: `/${index}.htm`,
      content: { title, blocks: body.split("\n").map((line) => ({ type: "paragraph", indent: 1, text: line })) },
    }));

  test("in random text, also after the documents are rewritten", () => {
    const corpus = fc.array(fc.tuple(text(6), text(300)), { minLength: 6, maxLength: 6 });
    fc.assert(
      fc.property(
        corpus,
        corpus,
        fc.array(text(4), { minLength: 20, maxLength: 20 }),
        fc.nat(250),
        (first, second, keywords, cut) => {
          const store = openOrCreateStore(":memory:");
          for (const texts of [first, second]) {
            writeDocuments(store, (writer) => {
              for (const document of documentsOf(texts))
                writer.see(document, { at: "2026-01-01T00:00:00.000Z", position: 0, ifNew: "first" });
            });
            const ids = store.column("SELECT id FROM documents ORDER BY id");
            const documents = texts.map(([title, body], index) => ({
              id: ids[index],
              folded: fold(`${title}\n${body}`),
            }));
            const excerpts = texts.flatMap(([, body]) =>
              [3, 8, 40].map((length) => [...body].slice(cut, cut + length).join("")),
            );
            for (const keyword of [...keywords, ...excerpts])
              expect(indexed(store, "qa", keyword), keyword).toEqual(scanned(documents, keyword));
          }
          expect(integrityProblems(store)).toEqual([]);
          store.close();
        },
      ),
      { seed: 1, numRuns: 40 },
    );
  });

  test("a word is always found as it was written, wherever it is cut from a text", () => {
    const japanese = fc.array(fc.constantFrom(..."取り扱い貸し倒れ預かり金提出した補てんヴアー1,0か月"), {
      minLength: 2,
      maxLength: 12,
    });
    fc.assert(
      fc.property(japanese, (chars) => {
        const word = fold(chars.join(""));
        expect(word).toMatch(new RegExp(spellingPattern(spellingOf(word))));
      }),
      { seed: 2, numRuns: 2000 },
    );
  });

  describe.skipIf(!hasReplica)("in the real text", () => {
    let db = "";
    beforeAll(async () => {
      ({ db } = await replicaWorkspace());
    });

    test.each(["tax-answer", "qa", "tsutatsu"])("of %s", (kind) => {
      const documents = corpusOf(db, [kind]).map((row) => ({ ...row, folded: fold(`${row.title}\n${row.text}`) }));
      const store = openStore(db);
      const excerpt = fc
        .tuple(fc.nat(), fc.nat(), fc.constantFrom(2, 3, 4, 6, 10, 40))
        .map(([which, where, length]) => {
          const { text: body } = documents[which % documents.length];
          return body.slice(where % (body.length || 1)).slice(0, length);
        });
      fc.assert(
        fc.property(fc.array(excerpt, { minLength: 1, maxLength: 2 }), (words) => {
          const keyword = words.join(" ");
          // A document's own number finds it too.
          fc.pre(wordsOf(keyword).every((word) => !/^旧?\d/.test(word) || !/\d$/.test(word)));
          expect(indexed(store, kind, keyword), keyword).toEqual(scanned(documents, keyword));
        }),
        { seed: 3, numRuns: 120 },
      );
      store.close();
    });
  });
});
