import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { KIND_NAMES } from "../src/sources/index.ts";
import { ROOT } from "./support/workspace.ts";

/** A folder of src/ may import only those before it. */
const LAYERS =
  "support japanese model formats sources citations store search crawl library verify render tools mcp web demo cli".split(
    " ",
  );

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
      .filter((target) => LAYERS.indexOf(target) > LAYERS.indexOf(folderOf(path)))
      .map((target) => `${path} imports ${target}`),
  );
  expect(wrong).toEqual([]);
});

test("all SQL is in the store", () => {
  expect(filesMatching(/bun:sqlite|\b(?:SELECT|INSERT INTO|DELETE FROM|PRAGMA) /, "store")).toEqual([]);
});

test("only store/rows.ts shifts or masks an id", () => {
  const bitsOfId = /\b(?:id|row|rowid|document)\b[)}]* (?:>>|<<|[&%]) |_(?:MASK|BITS?)\b/;
  expect(filesMatching(bitsOfId)).toEqual(["store/rows.ts"]);
});

test("only a kind's declaration, the tools and flags of houki-nta-mcp and the demo name a kind", () => {
  // `law` is also the type of a statute's citation.
  const names = new RegExp(`"(?:${KIND_NAMES.filter((name) => name !== "law").join("|")})"`);
  expect(filesMatching(names, "sources", "demo").filter((path) => !/^tools\/per-kind\/|legacy/.test(path))).toEqual([]);
  expect(filesMatching(/jimu-unei/).length).toBeLessThanOrEqual(5);
});

test("only the command line and the MCP server print", () => {
  expect(filesMatching(/console\.|process\.std(?:out|err)|stdio\.ts/, "cli", "mcp", "support")).toEqual([]);
});

test("nothing is exported that no other file uses", () => {
  const others = [...new Bun.Glob("{bin,scripts,test}/**/*.ts").scanSync(ROOT)].map((path) => ({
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
