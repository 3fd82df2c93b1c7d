import { expect, test } from "bun:test";
import { citationOf } from "../../src/citations/keys.ts";
import { bookByAbbr } from "../../src/sources/nta/circulars/books.ts";
import { aidLines, parseAids } from "../../src/store/aid-files.ts";
import { aidFingerprint, assignAids, indexAids } from "../../src/store/aids.ts";
import { documentsOf } from "../../src/store/documents.ts";
import { openStore } from "../../src/store/open.ts";
import { writeDocuments } from "../../src/store/writer.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { copyOf, loadedWorkspace } from "../support/sample.ts";

const user = await loadedWorkspace();
const store = openStore(user.db);
const clause = documentsOf(store, "tsutatsu").find((row) => citationOf(row) === "法基通9-2-32");
const TEXT = "先代が隠居して御意見番になったときの餞別は？ 世代交代";
const aid = { citation: "法基通9-2-32", fingerprint: aidFingerprint(store, clause), text: TEXT };

test("SPEC-NTA-SEARCH-ALL-022 an aid answers a question, but is never shown and matches no keyword", async () => {
  const aided = copyOf(user);
  const copy = openStore(aided.db);
  writeDocuments(copy, (writer) => indexAids(writer, assignAids(copy, [aid])));
  const question = "search 隠居した先代への餞別は損金ですか";
  expect((await user.json(question)).results[0]?.citation).not.toBe(aid.citation);
  const { results } = await aided.json(question);
  expect(results[0]).toMatchObject({ citation: aid.citation, match: "related" });
  expect(JSON.stringify(results)).not.toContain("隠居");
  expect((await aided.json("search tsutatsu 世代交代")).count).toBe(0);
  expect((await aided.json("search 世代交代")).exact_count).toBe(0);
});

test("SPEC-NTA-SEARCH-ALL-022 an aid follows its title to a new number, and lapses with the title", () => {
  expect([...assignAids(store, [{ ...aid, citation: "法基通9-2-23" }])]).toEqual([[clause.id, TEXT]]);
  const fingerprint = aidFingerprint(store, { ...clause, title: "使用人の昇格" });
  expect(assignAids(store, [{ ...aid, fingerprint }]).size).toBe(0);
});

test("no document has two aids, and each aid asks a question", () => {
  const aids = parseAids(aidLines());
  expect(new Set(aids.map(({ citation }) => citation)).size).toBe(aids.length);
  expect(aids.filter(({ text }) => !text.includes("？"))).toEqual([]);
});

test.skipIf(!hasReplica)(
  "the real tax answers, Q&A and clauses of the basic circulars have their aids",
  async () => {
    const real = openStore((await replicaWorkspace("--more")).db);
    const assigned = assignAids(real, parseAids(aidLines()));
    const rows = ["tsutatsu", "tax-answer", "qa"].flatMap((kind) => documentsOf(real, kind));
    const isBasic = (row) => row.kind !== "tsutatsu" || bookByAbbr(row.taxonomy).basic;
    expect(
      rows.filter((row) => isBasic(row) && !row.deleted && !row.appendix && !assigned.has(row.id)).map(citationOf),
    ).toEqual([]);
  },
  180_000,
);
