import { expect, test } from "bun:test";
import { searchEverything } from "../../src/search/everything.ts";
import { searchKeyword } from "../../src/search/keyword.ts";
import { wordsWithNames } from "../../src/search/matches.ts";
import { Scope } from "../../src/search/scope.ts";
import { finishLoad } from "../../src/store/finish-load.ts";
import { storedOccurrences } from "../../src/store/occurrences.ts";
import { openOrCreateStore } from "../../src/store/open.ts";
import { writeDocuments } from "../../src/store/writer.ts";
import { seededRandom } from "../support/corpus.ts";

const WORDS = ["役員", "給与", "寄附", "取り扱い", "3年", "十三年", "給与所得", "社宅", "犬", "の", "コ"];
const KINDS = ["qa", "jimu-unei"];
const random = seededRandom(1);
const someWords = (most) =>
  Array.from({ length: 1 + Math.floor(random() * most) }, () => WORDS[Math.floor(random() ** 1.5 * WORDS.length)]).join(
    "、",
  );

function write(store, kind, numbers, bodyOf = () => someWords(14)) {
  writeDocuments(store, (writer) => {
    for (const number of numbers) {
      const content = { title: someWords(2), blocks: [{ type: "paragraph", indent: 1, text: bodyOf() }] };
      const document = {
        kind,
        docId: `shohi/01/${number}`,
        taxonomy: "shohi",
        path: `/${kind}/${number}.htm`,
        content,
      };
      writer.see(document, { at: "2026-01-01T00:00:00.000Z", position: number, ifNew: "first" });
    }
  });
}

function loaded() {
  const store = openOrCreateStore(":memory:");
  for (const kind of KINDS) write(store, kind, Array(900).keys());
  writeDocuments(store, finishLoad);
  return store;
}

function answersOf(store) {
  const brief = ({ document, score, snippet }) => [document.id, score, snippet];
  const keywords = [...WORDS, "寄付", "取扱", "役員 犬"].map((keyword) =>
    searchKeyword(new Scope(store, ["qa"]), wordsWithNames(keyword.split(" ")), 2000).map(brief),
  );
  const questions = ["役員の給与", "犬に寄付した給料"].map((question) =>
    searchEverything(new Scope(store, KINDS), question, { limit: 30 }).hits.map(brief),
  );
  return [keywords, questions];
}

function expectSameWithoutSums(store) {
  const withSums = answersOf(store);
  expect(["役員", "3年", "給与所得"].map((term) => storedOccurrences(store, term).length)).toEqual([2, 2, 2]);
  store.run("DELETE FROM common_terms");
  expect(withSums).toEqual(answersOf(store));
}

test("the sums of common terms give the answers that the index gives", () => expectSameWithoutSums(loaded()));

test("they do so too when documents have changed since the load ended", () => {
  const store = loaded();
  write(store, "qa", [1, 2, 3], () => "どの語もない");
  write(store, "qa", [4, 5000], () => "役員、役員、給与所得");
  expectSameWithoutSums(store);
});

test("a particle between spaces is not a word that a document must contain", () => {
  const scope = new Scope(loaded(), KINDS);
  const [spaced, plain] = ["役員 と 社宅", "役員 社宅"].map(
    (text) => searchEverything(scope, text, { limit: 1 }).exactCount,
  );
  expect([spaced, plain > 0]).toEqual([plain, true]);
});
