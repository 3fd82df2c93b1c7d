import { defineKind } from "../../model/kind.ts";
import { referenceMaterial } from "../../model/legal-status.ts";
import { withoutFileEnding } from "../../support/paths.ts";
import { taxesOfFolder } from "./folders.ts";
import { onePerEntry } from "./pages/kind.ts";
import { NTA } from "./site.ts";

const ARTICLE = /^\/taxes\/shiraberu\/taxanswer\/([a-z]+)\/(\d{4}(?:-\d+)?)\.htm$/;

export default defineKind({
  name: "tax-answer",
  code: 1,
  site: NTA,
  role: "explanation",
  label: "タックスアンサー",
  weight: 0.6,
  usefulness: 1,
  listsGrounds: true,
  searchTool: "nta_search_tax_answer",
  isCitedByTitle: true,
  taxesOf: taxesOfFolder,
  cite: ({ docId }) => `No.${docId}`,
  isNumbered: true,
  fetchesOnDemand: true,
  legal: referenceMaterial("タックスアンサー"),
  collections: [
    {
      id: "tax-answer",
      kind: "tax-answer",
      label: "タックスアンサー",
      priority: 1,
      indexes: ["/taxes/shiraberu/taxanswer/code/"],
      lists: (path) => ARTICLE.test(path),
      hasHeadings: true,
    },
  ],
  taxonomies: "shotoku gensen joto sozoku zoyo hyoka hojin shohi inshi hotei fufuku saigai osirase".split(" "),
  idForm: undefined,
  bareId: (text) => /^(?:コード)?(\d{4}(?:-\d{1,2})?)$/.exec(text)?.[1],
  attachesLeaflets: true,
  ...onePerEntry({
    layout: "article",
    identify(path) {
      const [, taxonomy = "", docId = ""] = ARTICLE.exec(path) ?? [];
      return { docId, taxonomy };
    },
    // The answers behind a QAリンク and an article's tables are named after it: 1120_qa.htm, 2875-1.htm. Those of an
    // article that was split up keep its old number, and belong to each article that links to them.
    hasPart(entry, path, listedPaths) {
      const owner = /^(.*\/taxanswer\/\w+\/\d{4}(?:-\d+)?)_\w+\.htm$/.exec(path)?.[1];
      const isOwn = ["_", "-"].some((mark) => path.startsWith(withoutFileEnding(entry) + mark));
      return isOwn || (owner !== undefined && !listedPaths.has(`${owner}.htm`));
    },
  }),
});
