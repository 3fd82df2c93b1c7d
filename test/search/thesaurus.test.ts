import { expect, test } from "bun:test";
import { fold } from "../../src/japanese/fold.ts";
import { plainSpelling } from "../../src/japanese/spelling.ts";
import { expansionsIn } from "../../src/japanese/thesaurus.ts";
import { readThesaurus } from "../../src/japanese/thesaurus-source.ts";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";

const entries = readThesaurus();
const terms = [...new Set([...entries.values()].flat())];

test("every word of the data files is found, with its terms", () => {
  for (const [word, expected] of entries) expect(expansionsIn(word)[0], word).toEqual({ word, terms: expected });
});

test("a word is found inside a sentence, and the longest wins", () => {
  const words = expansionsIn(plainSpelling(fold("去年から住宅ローン控除を受けています"))).map(({ word }) => word);
  expect(words).toContain("住宅ローン控除");
  expect(words).not.toContain("住宅ローン");
});

test("entries lead to terms, never to a document", () => {
  expect(terms.filter((term) => /^(No\.)?\d{4}$|基通\d/.test(term) || term.length > 30 || term === "")).toEqual([]);
});

test.skipIf(!hasReplica)("every term occurs in the real text", async () => {
  const corpus = corpusOf((await replicaWorkspace()).db, ["tax-answer", "qa", "tsutatsu"]);
  const text = Buffer.from(fold(corpus.map(({ title, text: body }) => `${title}\n${body}`).join("\n")));
  expect(terms.filter((term) => !text.includes(fold(term)))).toEqual([]);
});
