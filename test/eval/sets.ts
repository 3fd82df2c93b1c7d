import { existsSync } from "node:fs";
import { join } from "node:path";
import { fold } from "../../src/japanese/fold.ts";
import { topicsOf } from "../../src/store/passages.ts";
import { readTsv, SHARED } from "../support/replica.ts";

// The questions that ranking is judged on. The odd rows of a file are for fitting, and the even rows are held out.

export const OLDER_KINDS = ["tsutatsu", "tax-answer", "qa", "bunshokaitou", "jimu-unei", "kaisei"];

/** The files on well-known topics write `1120` and `法基通 9-2-32`, and the others write citations. */
const asCitation = (answer) => (/^\d/.test(answer) ? `No.${answer}` : answer.replace(/^(\S*通\S{0,2}) (?=\d)/, "$1"));

function read(path) {
  return (existsSync(path) ? readTsv(path) : []).map(({ query, kind, answers = "" }) => ({
    query,
    kind,
    answers: answers.split("|").map(asCitation),
  }));
}

export const shared = (name) => read(join(SHARED, "questions", `${name}.tsv`));
export const own = (name) => read(join(import.meta.dir, "questions", `${name}.tsv`));
export const oddRows = (rows) => rows.filter((_, index) => index % 2 === 0);
export const evenRows = (rows) => rows.filter((_, index) => index % 2 === 1);

/** Each term that a tax answer's title names as its topic, typed alone, with the tax answers that name it so. */
export function bareTopics(taxAnswers) {
  const named = taxAnswers.flatMap(({ title, citation }) =>
    topicsOf(fold(title)).map((query) => ({ query, citation })),
  );
  const terms = named.filter(({ query }) => /^[\p{sc=Han}ァ-ー]{3,12}$/u.test(query));
  return [...Map.groupBy(terms, ({ query }) => query)].map(([query, rows]) => ({
    query,
    answers: rows.map(({ citation }) => citation),
  }));
}

/** The questions as searches of these kinds, or with no filter. */
export const among = (kinds, rows) => rows.map((row) => ({ ...row, kinds }));
export const byOwnKind = (rows) => rows.map((row) => ({ ...row, kinds: [row.kind] }));
