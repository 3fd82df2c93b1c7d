import { type Kind, referenceMaterial } from "../../model/kind.ts";

const ARTICLE = /^\/taxes\/shiraberu\/taxanswer\/([a-z]+)\/(\d{4}(?:-\d+)?)\.htm$/;

export const taxAnswer: Kind = {
  name: "tax-answer",
  docType: "tax-answer",
  label: "タックスアンサー",
  weight: 0.6,
  legal: referenceMaterial("タックスアンサー"),
  layout: "article",
  sources: [
    {
      id: "tax-answer",
      kind: "tax-answer",
      label: "タックスアンサー",
      indexes: ["/taxes/shiraberu/taxanswer/code/"],
      lists: (path) => ARTICLE.test(path),
    },
  ],
  taxonomies: "shotoku gensen joto sozoku zoyo hyoka hojin shohi inshi hotei fufuku saigai osirase".split(" "),
  identify(path) {
    const [, taxonomy = "", docId = ""] = ARTICLE.exec(path) ?? [];
    return { docId, taxonomy };
  },
};
