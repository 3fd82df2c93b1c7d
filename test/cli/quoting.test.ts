import { expect, test } from "bun:test";
import fc from "fast-check";
import { commandFor } from "../../src/store/location.ts";
import { shellQuoted } from "../../src/support/quoting.ts";

test("sh reads a quoted word back as it was", () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(..."a 税'\"\\$`%*!\n") }), { seed: 1, numRuns: 200 });
  const { stdout } = Bun.spawnSync([
    "sh",
    "-c",
    `printf '%s|' ${words.map((word) => shellQuoted(word, "linux")).join(" ")}`,
  ]);
  expect(stdout.toString()).toBe(`${words.join("|")}|`);
});

test.each([
  ["C:\\税務 資料\\O'Neil & Co\\nta.db", '"C:\\税務 資料\\O\'Neil & Co\\nta.db"'],
  ["C:\\files\\", '"C:\\files\\\\"'],
  ["C:\\%PATH%.db", '"C:\\\\"^%"PATH"^%".db"'],
  ["C:\\100%.db", '"C:\\100%.db"'],
  ['a"b', '"a""b"'],
])("cmd is given %s as %s", (word, quoted) => {
  expect(shellQuoted(word, "win32")).toBe(quoted);
});

test.each(["--db-path", "HOUKI_NTA_DB_PATH", "XDG_DATA_HOME"])(
  "on Windows a DB chosen by %s is named by the flag",
  (setting) => {
    expect(commandFor({ path: "D:\\税 務\\nta.db", setting }, "download", "win32")).toBe(
      'houki-nta download --db-path="D:\\税 務\\nta.db"',
    );
  },
);
