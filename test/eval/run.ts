// npm run eval: how often the right document ranks high, on the full replica and filtered by kind.
import { join } from "node:path";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, readTsv, replicaWorkspace, SHARED } from "../support/replica.ts";
import { cleanUp } from "../support/workspace.ts";
import { plainBm25 } from "./plain-bm25.ts";

if (!hasReplica) {
  console.error(`The evaluation needs the replica of the site in ${SHARED} (set HOUKI_NTA_SHARED).`);
  process.exit(1);
}

const shared = (name) => readTsv(join(SHARED, "questions", `${name}.tsv`));
const own = (name) => readTsv(join(import.meta.dir, "questions", `${name}.tsv`));

function figures(questions, rankings) {
  const ranks = questions.map(({ answers }, index) => {
    const right = answers.split("|").map((answer) => (answer.includes(" ") ? answer.replace(" ", "") : `No.${answer}`));
    return rankings[index].findIndex((citation) => right.includes(citation)) + 1 || Number.POSITIVE_INFINITY;
  });
  const top = (count) => ((100 * ranks.filter((rank) => rank <= count).length) / ranks.length).toFixed(1);
  return `${top(1)} | ${top(3)} | ${top(10)} | ${(ranks.reduce((sum, rank) => sum + 1 / rank, 0) / ranks.length).toFixed(2)}`;
}

const user = await replicaWorkspace();
console.log("| Queries | Count | Top 1 | Top 3 | Top 10 | MRR | BM25 top 1 | Top 3 | Top 10 | MRR |");
console.log(`|${"---|".repeat(10)}`);
for (const kind of ["tax-answer", "tsutatsu"]) {
  const baseline = plainBm25(corpusOf(user.db, [kind]));
  const sets = {
    [`${kind}.tsv, all`]: shared(kind),
    [`${kind}.tsv, odd rows (tuned on)`]: shared(kind).filter((_, index) => index % 2 === 0),
    [`${kind}.tsv, even rows (held out)`]: shared(kind).filter((_, index) => index % 2 === 1),
    [`tuning-${kind}.tsv (tuned on)`]: own(`tuning-${kind}`),
    [`fresh-${kind}.tsv (held out)`]: own(`fresh-${kind}`),
    [`juricode-${kind}.tsv (held out)`]: shared(`juricode-${kind}`),
  };
  for (const [name, questions] of Object.entries(sets)) {
    const queries = questions.map(({ query }) => query);
    const { stdout } = await user.run(`search all --kind ${kind} --batch`, { stdin: queries.join("\n") });
    const ours = stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line).results.map(({ citation }) => citation));
    console.log(
      `| ${name} | ${questions.length} | ${figures(questions, ours)} | ${figures(questions, queries.map(baseline))} |`,
    );
  }
}
await cleanUp();
