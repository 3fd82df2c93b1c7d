import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { citationOf } from "../../src/citations/keys.ts";
import { searchEverything } from "../../src/search/everything.ts";
import { Scope } from "../../src/search/scope.ts";
import { KIND_NAMES } from "../../src/sources/index.ts";
import { aidLines, parseAids } from "../../src/store/aid-files.ts";
import { assignAids, indexAids } from "../../src/store/aids.ts";
import { copiesOf } from "../../src/store/catalog.ts";
import { documentById } from "../../src/store/documents.ts";
import { openStore } from "../../src/store/open.ts";
import { writeDocuments } from "../../src/store/writer.ts";
import { seededRandom } from "../support/corpus.ts";
import { everythingWorkspace, hasReplica, SHARED } from "../support/replica.ts";
import { temporaryFolder } from "../support/workspace.ts";

/** A DB with everything in it: the one that HOUKI_NTA_EVAL_DB names, or a new download of the replicas. */
export async function evaluationDb() {
  if (hasReplica) return process.env.HOUKI_NTA_EVAL_DB ?? (await everythingWorkspace()).db;
  console.error(`This needs the replicas in ${SHARED} (set HOUKI_NTA_SHARED).`);
  process.exit(1);
}

/** A copy of a DB in which the answers to these questions, and others up to a random fifth of all, have no aid. */
export function withAidsWithheld(dbPath, questions) {
  const path = join(temporaryFolder(), "withheld.db");
  copyFileSync(dbPath, path);
  const store = openStore(path);
  const answers = new Set(questions.flatMap((question) => question.answers));
  const aids = [...assignAids(store, parseAids(aidLines()))];
  const random = seededRandom(5);
  const isKept = ([id]) =>
    !answers.has(citationOf(documentById(store, id))) && random() >= 0.2 - answers.size / aids.length;
  writeDocuments(store, (writer) => indexAids(writer, new Map(aids.filter(isKept))));
  return store;
}

/** For each question, the rank of its first right answer in the top 10 or Infinity, and the search's confidence. */
export function resultsOf(store, questions) {
  return questions.map(({ query, kinds = KIND_NAMES, answers }) => {
    const { hits, confidence } = searchEverything(new Scope(store, kinds, () => true), query, { limit: 10 });
    const isRight = ({ document }) =>
      [document, ...copiesOf(store, document.kind, document.id).map((id) => documentById(store, id))].some((each) =>
        answers.includes(citationOf(each)),
      );
    return { rank: hits.findIndex(isRight) + 1 || Infinity, isWeak: confidence.level === "weak" };
  });
}

export const percent = (items, test) => ((100 * items.filter(test).length) / items.length).toFixed(1);
export const tops = (results) => [1, 3, 10].map((count) => percent(results, ({ rank }) => rank <= count));
