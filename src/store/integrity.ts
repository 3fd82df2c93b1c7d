import { causeOf, systemCode } from "../support/errors.ts";
import { copyInMemory } from "./open.ts";
import type { Store } from "./store.ts";

/** What SQLite's and FTS5's own checks find wrong. Before SQLite 3.44 the first does not include the second. */
export function integrityProblems(store: Store): string[] {
  const problems = store.column<string>("PRAGMA integrity_check(20)").filter((line) => line !== "ok");
  const coversIndex = Bun.semver.satisfies(store.value<string>("SELECT sqlite_version()") ?? "", ">=3.44");
  return problems.length > 0 || coversIndex ? problems : indexProblems(store);
}

/** FTS5's check changes nothing but is written as an INSERT, so a DB that cannot be written now is checked in a copy. */
export function indexProblems(store: Store): string[] {
  try {
    store.run("INSERT INTO terms (terms) VALUES ('integrity-check')");
    return [];
  } catch (error) {
    if (systemCode(error).startsWith("SQLITE_CORRUPT")) return [`検索の索引: ${causeOf(error)}`];
    if (!/^SQLITE_(?:READONLY|CANTOPEN|BUSY)/.test(systemCode(error))) throw error;
    const copy = copyInMemory(store);
    try {
      return indexProblems(copy);
    } finally {
      copy.close();
    }
  }
}
