import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./support/workspace.ts";

/** What each folder of src/ may import. The files directly in src/ import none of them. */
const MAY_IMPORT = {
  kinds: [],
  text: ["kinds"],
  store: ["kinds", "text"],
  search: ["kinds", "text", "store"],
  scrape: ["kinds", "text", "store"],
  snapshot: ["kinds", "text", "store", "scrape"],
  tools: ["kinds", "text", "store", "search", "scrape", "snapshot"],
  mcp: ["store", "tools"],
  demo: ["kinds"],
  cli: ["kinds", "text", "store", "scrape", "tools", "mcp", "demo"],
};

const files = [...new Bun.Glob("**/*.ts").scanSync(join(ROOT, "src"))].map((path) => ({
  path,
  source: readFileSync(join(ROOT, "src", path), "utf8"),
}));
const folderOf = (path) => (path.includes("/") ? path.split("/")[0] : undefined);
const filesMatching = (pattern, ...exceptIn) =>
  files
    .filter(({ path, source }) => !exceptIn.includes(folderOf(path) ?? path) && pattern.test(source))
    .map(({ path }) => path);

test("imports point one way", () => {
  const wrong = files.flatMap(({ path, source }) =>
    [...source.matchAll(/"(\.{1,2}\/[^"]+\.ts)"/g)]
      .map(([, specifier]) => folderOf(join(path, "..", specifier)))
      .filter((target) => target && target !== folderOf(path) && !MAY_IMPORT[folderOf(path)]?.includes(target))
      .map((target) => `${path} imports ${target}`),
  );
  expect(wrong).toEqual([]);
});

test("all SQL is in the store", () => {
  expect(filesMatching(/bun:sqlite|\b(?:SELECT|INSERT INTO|DELETE FROM|PRAGMA) /, "store")).toEqual([]);
});

test("only the command line and the MCP server print", () => {
  expect(filesMatching(/console\.|process\.std(?:out|err)|stdio\.ts/, "cli", "mcp", "stdio.ts")).toEqual([]);
});

test("nothing is exported that no other file uses", () => {
  const others = [...new Bun.Glob("{bin,test}/**/*.ts").scanSync(ROOT)].map((path) => ({
    path,
    source: readFileSync(join(ROOT, path), "utf8"),
  }));
  const unused = files.flatMap(({ path, source }) =>
    [...source.matchAll(/^export (?:async )?(?:function\*?|const|class) (\w+)/gm)]
      .filter(
        ([, name]) =>
          ![...files, ...others].some((other) => other.path !== path && new RegExp(`\\b${name}\\b`).test(other.source)),
      )
      .map(([, name]) => `${path}: ${name}`),
  );
  expect(unused).toEqual([]);
});
