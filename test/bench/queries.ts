import { join } from "node:path";
import { seededRandom } from "../support/corpus.ts";
import { readTsv } from "../support/replica.ts";

export const SEED = Number(process.env.BENCH_SEED ?? 1);

/** Queries drawn by seed from the documents' own text, so that common words come up as often as they occur. */
export function drawQueries(corpus) {
  const random = seededRandom(SEED);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const byKind = Map.groupBy(corpus, ({ kind }) => kind);
  const draw = (count, from, make) =>
    Array.from({ length: from ? count : 0 }, () => {
      for (;;) {
        const made = make(pick(from));
        if (made) return made;
      }
    });
  const wordsIn = ({ text }, least, most) =>
    (text.match(/[\p{sc=Han}ァ-ヶー]+/gu) ?? []).filter(({ length }) => length >= least && length <= most);
  const phrase = (document, count) => {
    const words = wordsIn(document, 3, 12);
    return words.length >= count && Array.from({ length: count }, () => pick(words)).join(" ");
  };
  const questions = ["tax-answer", "tsutatsu"].flatMap((kind) =>
    readTsv(join(import.meta.dir, "..", "eval", "questions", `tuning-${kind}.tsv`)),
  );
  return {
    keywords: (kind, count = 300) =>
      draw(count, byKind.get(kind), (document) => phrase(document, random() < 0.7 ? 1 : 2)),
    twoCharacters: (kind, count = 200) => draw(count, byKind.get(kind), (document) => pick(wordsIn(document, 2, 2))),
    eightWords: (kind, count = 40) => draw(count, byKind.get(kind), (document) => phrase(document, 8)),
    paragraphs: (count = 40) =>
      draw(count, byKind.get("qa"), ({ text }) => text.split("\n").find(({ length }) => length > 150 && length < 600)),
    questions: (count = 200) => draw(count, questions, ({ query }) => query),
    documents: (kind, count = 100) => draw(count, byKind.get(kind), (document) => document),
    longest: corpus.reduce((longest, each) => (each.text.length > longest.text.length ? each : longest)),
  };
}
