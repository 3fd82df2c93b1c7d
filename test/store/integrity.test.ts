import { Database } from "bun:sqlite";
import { describe, expect, test } from "bun:test";
import { indexProblems } from "../../src/store/integrity.ts";
import { Store } from "../../src/store/store.ts";
import { copyOf, loadedWorkspace } from "../support/sample.ts";

const sound = await loadedWorkspace();
const damaged = copyOf(sound);
// Garbage in a leaf of the index, which is a sound blob to SQLite itself.
{
  const bytes = Buffer.from(await Bun.file(damaged.db).bytes());
  const db = new Database(damaged.db, { readonly: true });
  const { block } = db.query("SELECT block FROM terms_data WHERE id > 10 AND length(block) > 400 LIMIT 1").get();
  db.close();
  const at = bytes.indexOf(block);
  await Bun.write(damaged.db, bytes.fill(0xff, at + 4, at + block.length));
}

describe.each([
  ["writable", { readwrite: true }, false],
  ["read-only", { readonly: true }, false],
  ["being written by a download", { readwrite: true }, true],
])("FTS5's own check, on a DB that is %s,", (_, options, isBusy) => {
  test.each([
    ["passes a sound index", sound, 0],
    ["finds a damaged one", damaged, 1],
  ])("%s", (_, { db }, count) => {
    const [store, writer] = [new Store(new Database(db, options)), new Database(db)];
    if (isBusy) writer.run("BEGIN IMMEDIATE");
    expect(store.read(() => indexProblems(store))).toHaveLength(count);
    for (const each of [store, writer]) each.close();
  });
});
