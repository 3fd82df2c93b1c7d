import { beforeAll, expect, test } from "bun:test";
import iconv from "iconv-lite";
import { loadedWorkspace } from "../support/sample.ts";

let user = null;
beforeAll(async () => {
  user = await loadedWorkspace();
});

const linesOf = ({ stdout }) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("each line gets the answer of its own search, and a bad line an error", async () => {
  const result = await user.run("search tsutatsu --batch --limit 1", { stdin: `役員\n\n${"あ".repeat(5000)}\n社宅` });
  expect(linesOf(result)).toEqual([
    await user.json("search tsutatsu 役員 --limit 1"),
    expect.objectContaining({ code: "INVALID_ARGUMENT", line: 2 }),
    expect.objectContaining({ code: "INVALID_ARGUMENT", line: 3 }),
    await user.json("search tsutatsu 社宅 --limit 1"),
  ]);
  expect(result.code).toBe(1);
});

test.each(["役員\r社宅\r", "役員\n社宅\n\n \n", "役員\r\n社宅\r\n\r\n　"])("%j is two queries", async (stdin) => {
  const result = await user.run("search --batch", { stdin });
  expect([result.code, ...linesOf(result).map(({ keyword }) => keyword)]).toEqual([0, "役員", "社宅"]);
});

test("a line is answered before the next is read", async () => {
  const child = user.spawn("search --batch", { stdin: "pipe" });
  const reader = child.stdout.getReader();
  // The second write begins with the rest of a CRLF.
  for (const line of ["役員\r", "\n医療費\n", "社宅\n"]) {
    const keyword = line.trim();
    child.stdin.write(line);
    await child.stdin.flush();
    expect(new TextDecoder().decode((await reader.read()).value)).toStartWith(`{"keyword":"${keyword}"`);
  }
  await child.stdin.end();
  expect(await child.exited).toBe(0);
});

test.each([
  ["UTF-8 with a BOM", iconv.encode("役員\r\n社宅\r\n", "utf8", { addBOM: true }), ""],
  ["UTF-16", iconv.encode("役員\r\n社宅\r\n", "utf16"), ""],
  ["Shift_JIS", iconv.encode("役員\r\n社宅\r\n", "cp932"), "--encoding shift_jis"],
])("%s from Windows changes nothing", async (_name, stdin, flags) => {
  expect((await user.run(`search --batch ${flags}`, { stdin })).stdout).toBe(
    (await user.run("search --batch", { stdin: "役員\n社宅" })).stdout,
  );
});

test("Shift_JIS without --encoding is an error, not a search for garbage", async () => {
  const [line] = linesOf(await user.run("search --batch", { stdin: iconv.encode("役員\n", "cp932") }));
  expect(line.hint).toContain("--encoding");
});

test.each([
  ["CSV", '役員 給与,,\r\n"1,000万円",,\r\n,"社宅",\r\n,,\r\n'],
  ["tab-separated text", '役員 給与\t\r\n"1,000万円"\t\r\n\t社宅\r\n\t\r\n'],
])("a column saved as %s gives the answers of its cells", async (_name, stdin) => {
  expect((await user.run("search --batch", { stdin })).stdout).toBe(
    (await user.run("search --batch", { stdin: "役員 給与\n1,000万円\n社宅" })).stdout,
  );
});

test.each([
  ["a cell of two lines", '"役員\n給与"\r\n', "引用符"],
  ["what PowerShell made of Japanese", "??\r\n?? 9-2-32\r\n", "? に置き換わって"],
])("%s is an error, not a search for something else", async (_name, stdin, cause) => {
  const errors = linesOf(await user.run("search --batch", { stdin })).map(({ error }) => error);
  expect(errors).toEqual([expect.stringContaining(cause), expect.stringContaining(cause)]);
});
