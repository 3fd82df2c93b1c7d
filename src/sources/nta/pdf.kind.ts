import { defineKind } from "../../model/kind.ts";
import { legalStatus } from "../../model/legal-status.ts";
import { folderHeading } from "./folders.ts";
import { NTA } from "./site.ts";

const LABEL = "添付PDF";

// The text of a PDF is a document beside the one that links to it, so that reading it changes nothing in that one.
export default defineKind({
  name: "pdf",
  code: 11,
  site: NTA,
  role: "notice",
  label: LABEL,
  usefulness: 0.55,
  examples: { words: "備品", id: "/law/tsutatsu/kihon/shohi/kaisei/0026003-067/pdf/01.pdf" },
  legal: legalStatus(
    false,
    "PDF から機械的に読み取った文面で、表や図の並びは崩れることがあります。効力は、添付元の文書によります。",
  ),
  collections: [{ id: "pdf", kind: "pdf", label: LABEL, indexes: [], holdsAttachments: true }],
  cite: ({ docId }) => docId,
  filingsOf: ({ taxonomy }) => [[folderHeading(taxonomy)]],
  idForm: undefined,
  readIndex: async () => ({ entries: [], subindexes: [] }),
  read: async (entry) => (await import("./attachments/read.ts")).readAttachment(entry),
});
