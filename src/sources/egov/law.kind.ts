import { defineKind } from "../../model/kind.ts";
import { filingOf, idKey, supplementOf } from "./ids.ts";
import { collectionOfLaw, lawOfCollection, titleOf, USUAL_LAWS } from "./laws.ts";
import { EGOV } from "./site.ts";

export default defineKind({
  name: "law",
  code: 6,
  site: EGOV,
  role: "authority",
  label: "法令",
  // An article matches many questions, but an explanation answers them better.
  usefulness: 0.65,
  legal: {
    binds_citizens: true,
    binds_courts: true,
    binds_tax_office: true,
    note: "法令は、納税者・税務署・裁判所のすべてを拘束します。どの年分や事業年度から適用されるかは、附則で確かめてください。",
  },
  collections: USUAL_LAWS.map(collectionOfLaw),
  addedCollection(id) {
    const law = lawOfCollection(id);
    return law && collectionOfLaw(law);
  },
  narrowedBy: "law",
  examples: { words: "役員退職金はいくらまで損金", id: "法法34② --text" },
  taxesOf: (abbr) => USUAL_LAWS.find((law) => law.abbr === abbr)?.taxes ?? ["sonota"],
  cite: ({ taxonomy, docId }) => taxonomy + docId,
  idKey,
  targetOf: ({ taxonomy, docId }) => `${titleOf(taxonomy)}#${idKey(docId.replace(/~.*/, ""))}`,
  bookName: titleOf,
  filingsOf: (document) => [filingOf(document)],
  isTransitional: (docId) => supplementOf(docId) !== undefined,
  isDeleted: ({ blocks: [first, second], edition }) =>
    edition?.repealedOn !== undefined || (!second && first?.type === "paragraph" && first.text === "削除"),
  hasBooks: true,
  hasEditions: true,
  idForm: undefined,
  readIndex: async (file) => (await import("./api.ts")).listingOf(file),
  read: async (entry) => (await import("./read.ts")).readLaw(entry),
});
