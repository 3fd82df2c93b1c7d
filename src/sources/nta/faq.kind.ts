import { type Collection, defineKind } from "../../model/kind.ts";
import { referenceMaterial } from "../../model/legal-status.ts";
import { bookletCitationsIn, bookletIdOf, bookletsNamed, meaningsOf } from "./booklets/citations.ts";
import { BOOKLETS, type Booklet, bookletNamed } from "./booklets/table.ts";
import { numberKey } from "./circulars/clause-number.ts";
import { NTA } from "./site.ts";

const LABEL = "Q&A集";

export default defineKind({
  name: "faq",
  code: 7,
  site: NTA,
  role: "explanation",
  label: LABEL,
  usefulness: 0.9,
  examples: { words: "請求書 端数", id: "インボイスQA問2" },
  legal: referenceMaterial(LABEL),
  collections: BOOKLETS.map(collectionOf),
  taxonomies: BOOKLETS.map(({ name }) => name),
  taxesOf: (name) => bookletNamed(name)?.taxes ?? ["sonota"],
  cite: ({ docId }) => docId,
  idKey: (docId) => docId.replace(/(?<=問|事例|解説)[\d-]+/, numberKey),
  idForm: undefined,
  bareId: bookletIdOf,
  citationsIn: bookletCitationsIn,
  meaningsOf,
  isRenumbered: true,
  booksNamed: bookletsNamed,
  // The outermost heading is the booklet's name.
  filingsOf: ({ place }) => [place.slice(1)],
  readIndex: async (file, { id }) =>
    (await import("./booklets/landing.ts")).readLanding(file, bookletNamed(id) as Booklet),
  read: async (entry) => (await import("./booklets/read.ts")).readQuestions(entry),
});

function collectionOf({ name, title, landings }: Booklet): Collection {
  return {
    id: name,
    kind: "faq",
    label: title,
    taxonomy: name,
    indexes: landings,
    priority: 3,
    toleratesDeadIndexes: true,
    listsCurrentEdition: true,
    collate: async (entries) => (await import("./booklets/landing.ts")).currentOfLandings(entries),
  };
}
