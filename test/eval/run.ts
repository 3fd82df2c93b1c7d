// npm run eval: how often the right document ranks high, with everything downloaded from the replicas.
import { openStore } from "../../src/store/open.ts";
import { corpusOf } from "../support/corpus.ts";
import { cleanUp } from "../support/workspace.ts";
import { plainBm25 } from "./plain-bm25.ts";
import { evaluationDb, percent, resultsOf, tops, withAidsWithheld } from "./ranks.ts";
import { among, bareTopics, byOwnKind, evenRows, OLDER_KINDS, own, shared } from "./sets.ts";

const db = await evaluationDb();
const store = openStore(db);
const random = evenRows(own("random"));
const newer = evenRows(own("random-newer"));

function report(name, questions, from = store) {
  const results = resultsOf(from, questions);
  console.log(`| ${name} | ${questions.length} | ${tops(results).join(" | ")} |`);
  return results;
}

console.log("| Held-out questions | Count | Top 1 | Top 3 | Top 10 |\n|---|---|---|---|---|");
report("random documents, the six older kinds", among(OLDER_KINDS, random));
const unfiltered = report("the same, with no filter", random);
report("the same, their aids withheld", among(OLDER_KINDS, random), withAidsWithheld(db, random));
const baseline = plainBm25(corpusOf(db, OLDER_KINDS));
const plain = random.map(({ query, answers }) => ({
  rank: baseline(query).findIndex((citation) => answers.includes(citation)) + 1 || Infinity,
}));
console.log(`| the same, by plain BM25 | ${random.length} | ${tops(plain).join(" | ")} |`);
report("long-tail.tsv", among(OLDER_KINDS, shared("long-tail")));
for (const [kind, questions] of Map.groupBy(newer, ({ kind }) => kind)) report(`random, ${kind}`, byOwnKind(questions));
for (const kind of ["tax-answer", "tsutatsu"]) {
  report(`well-known, ${kind}`, among([kind], [...evenRows(shared(kind)), ...own(`fresh-${kind}`)]));
  report(`JuriCode's, ${kind}`, among([kind], shared(`juricode-${kind}`)));
}
report("a tax answer's topic alone, no filter", bareTopics(corpusOf(db, ["tax-answer"])));

const isWeak = (result) => result.isWeak;
const answered = unfiltered.filter(({ rank }) => rank <= 3);
console.log(
  `\nCalled weak: ${percent(resultsOf(store, evenRows(own("outside"))), isWeak)}% of questions on other subjects,`,
);
console.log(`and ${percent(answered, isWeak)}% of the random questions that are answered in the top 3.`);
await cleanUp();
