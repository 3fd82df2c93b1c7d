// npm run fit: searches for better values of the constants in src/search/weights.ts, one at a time, and prints them.
import { BM25, CANDIDATES, FIELD, PAGE, QUESTION_SCORE, TERM } from "../../src/search/weights.ts";
import { KINDS } from "../../src/sources/index.ts";
import { openStore } from "../../src/store/open.ts";
import { cleanUp } from "../support/workspace.ts";
import { evaluationDb, resultsOf, tops, withAidsWithheld } from "./ranks.ts";
import { among, byOwnKind, OLDER_KINDS, oddRows, own, shared } from "./sets.ts";

const ROUNDS = Number(process.argv[2] ?? 2);
// Smaller gains are noise, and would only fit these questions.
const LEAST_GAIN = 0.0015;

const db = await evaluationDb();
const random = oddRows(own("random"));
const newer = oddRows(own("random-newer"));
const wellKnown = (kind) => among([kind], [...oddRows(shared(kind)), ...own(`tuning-${kind}`)]);
const [whole, withheld] = [openStore(db), withAidsWithheld(db, random)].map(rememberingMatches);

/** Name, weight in the goal, DB and questions. */
const SETS = [
  ["random", 2, whole, among(OLDER_KINDS, random)],
  ["no filter", 2, whole, random],
  ["no aid", 1, withheld, among(OLDER_KINDS, random)],
  ["tax answers", 1, whole, wellKnown("tax-answer")],
  ["clauses", 1, whole, wellKnown("tsutatsu")],
  ["newer kinds", 1, whole, byOwnKind(newer)],
  ["newer, no filter", 0.5, whole, newer],
].filter(([, , , questions]) => questions.length > 0);

/** The index gives the same rows whatever the weights, and reading them is most of the time. */
function rememberingMatches(store) {
  const value = store.value.bind(store);
  const known = new Map();
  store.value = (sql, ...values) => known.getOrInsertComputed(sql + values.join(), () => value(sql, ...values));
  return store;
}

// Between a reciprocal rank and a count of the top 10, since people read a page but trust its top.
const worthOf = ({ rank }) => 1 / Math.sqrt(rank);

function measure() {
  const all = SETS.map(([name, weight, store, questions]) => ({ name, weight, results: resultsOf(store, questions) }));
  const mean = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;
  const goal =
    mean(all.map(({ weight, results }) => weight * mean(results.map(worthOf)))) / mean(all.map(({ weight }) => weight));
  return { goal, report: all.map(({ name, results }) => `${name} ${tops(results).join("/")}`).join(", ") };
}

const fitted = (name, table, keys, most = Infinity) =>
  keys.split(" ").map((key) => ({ name: `${name}.${key}`, table, key, most }));
const CONSTANTS = [
  ...fitted("FIELD", FIELD, "aid aidAlone title place citingTitles opening"),
  ...fitted("CANDIDATES", CANDIDATES, "leastOfBest"),
  ...fitted("BM25", BM25, "k1"),
  ...fitted("BM25", BM25, "b ownKind", 1),
  ...fitted("QUESTION_SCORE", QUESTION_SCORE, "withoutAid titleCover citedBy exact askedTax"),
  ...fitted("TERM", TERM, "innerPair loneKanji loanword number kana taxName expansion laterExpansion expansionPair"),
  ...fitted("PAGE", PAGE, "nextOfKind", 1),
  ...fitted("PAGE", PAGE, "ground askedKind"),
  ...KINDS.flatMap((kind) => fitted(kind.name, kind, "usefulness", 1)),
];

let best = measure();
console.log(best.goal.toFixed(4), best.report);
for (let round = 0; round < ROUNDS; round++) {
  for (const { name, table, key, most } of CONSTANTS) {
    // Factors near 1 move a whole kind at once, and take small steps.
    const step = /usefulness|nextOfKind|withoutAid/.test(key) ? 1.1 : 1.5;
    const improves = (factor) => {
      const before = table[key];
      table[key] = Math.min(most, Number((before * factor).toPrecision(2)));
      const tried = table[key] === before ? best : measure();
      const isBetter = tried.goal > best.goal + LEAST_GAIN;
      if (isBetter) best = tried;
      else table[key] = before;
      return isBetter;
    };
    const direction = [step, 1 / step].find(improves);
    while (direction && improves(direction));
    if (direction) console.log(`${name} = ${table[key]}\n  ${best.goal.toFixed(4)} ${best.report}`);
  }
}
await cleanUp();
