// npm run missing-aids [-- <DB>]: the documents in force that have no search aid, as lines to complete.
import { citationOf } from "../src/citations/keys.ts";
import { plainText } from "../src/model/wording.ts";
import { KIND_NAMES } from "../src/sources/index.ts";
import { aidLines, parseAids } from "../src/store/aid-files.ts";
import { aidFingerprint, assignAids } from "../src/store/aids.ts";
import { contentOf, documentsOf } from "../src/store/documents.ts";
import { locateDb } from "../src/store/location.ts";
import { openStore } from "../src/store/open.ts";

const OPENING_LENGTH = 300;

const store = openStore(locateDb(process.argv[2]).path);
const aids = assignAids(store, parseAids(aidLines()));
for (const row of KIND_NAMES.flatMap((kind) => documentsOf(store, kind))) {
  if (aids.has(row.id) || row.deleted || row.withdrawnAt || row.appendix) continue;
  const opening = plainText(contentOf(store, row.id).blocks).slice(0, OPENING_LENGTH);
  const fields = [citationOf(row), aidFingerprint(store, row), row.title, opening];
  console.log(fields.map((field) => field.replace(/\s+/g, " ")).join("\t"));
}
