import { expect, test } from "bun:test";
import { thirdPartyNotices } from "../scripts/notices.ts";

test("a release's notices hold the licences of what is bundled, however indirectly, and of nothing else", async () => {
  const notices = (await thirdPartyNotices()).split(/^-{80}\n\n/m);
  const noticeOf = (name) => notices.find((notice) => notice.startsWith(`${name} `));
  for (const name of [
    "@modelcontextprotocol/sdk",
    "citty",
    "consola",
    "htmlparser2",
    "entities",
    "ofetch",
    "mammoth",
    "jszip",
    "isarray",
    "file-type",
    "unpdf",
    "pdfjs-dist",
  ])
    expect(noticeOf(name), name).toMatch(/Copyright/);
  expect([noticeOf("Bun"), noticeOf("typescript")]).toEqual([expect.stringContaining("LGPL"), undefined]);
});
