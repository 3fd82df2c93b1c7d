import { beforeAll, describe, expect, test } from "bun:test";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { onTerminal } from "../support/terminal.ts";
import { EXECUTABLE, workspace } from "../support/workspace.ts";

const ESCAPE = "\x1b";
const CLAUSE_PAGE = "/law/tsutatsu/kihon/shotoku/01/01.htm";

let user = null;
beforeAll(async () => {
  const site = sampleSite();
  site.edit(CLAUSE_PAGE, "長く勤めた", `長く${ESCAPE}]0;x\x07&#27;[2J\u009b2J\u202e勤めた`);
  user = await loadedWorkspace(site);
});

describe("JSON", () => {
  test.each(["get tax-answer 1120", "get tax-answer 12"])(
    "of %s is plain in a pipe, and coloured and indented on a terminal",
    async (words) => {
      const { stdout, json } = await user.run(words);
      expect(stdout).toBe(`${JSON.stringify(json)}\n`);
      const shown = await onTerminal(user, words);
      expect(shown).toContain(ESCAPE);
      expect(Bun.stripANSI(shown)).toBe(`${JSON.stringify(json, null, 2)}\n`);
    },
  );

  test.each([{ NO_COLOR: "1" }, { TERM: "dumb" }])("has no colour with %o", async (env) => {
    expect(await onTerminal(user, "status", { env })).not.toContain(ESCAPE);
  });
});

describe("--text", () => {
  test("highlights matches", async () => {
    expect(await onTerminal(user, "search tsutatsu 運動会 --text")).toContain(`${ESCAPE}[1;31m運動会${ESCAPE}[0m`);
  });

  test("names the words that a question was widened by, and not their stems", async () => {
    const { stdout } = await user.run("search 社員旅行は損金になる？ --text");
    expect(stdout).toMatch(/あわせて探した語: [^→]*損金の額に算入/);
  });

  test.each([30, 47, 80])("fits %d columns, counting full-width characters as two", async (columns) => {
    for (const words of [
      "search 旅行",
      "get 所基通36-30",
      "get tax-answer 5211",
      "status",
      "list qa",
      "search --help",
    ]) {
      const lines = (await onTerminal(user, `${words} --text`, { columns })).split("\n");
      // Addresses and commands stay whole, to be copied.
      const tooWide = lines.filter(
        (line) => Bun.stringWidth(line) > columns && !/http:|houki-nta search|^DB: /.test(line),
      );
      expect(tooWide).toEqual([]);
    }
  });

  test("lines up a table's columns", async () => {
    const rows = (await user.run("get 所基通36-30 --text")).stdout.split("\n").filter((line) => line.includes(" | "));
    expect(rows).toHaveLength(3);
    expect(new Set(rows.map((row) => Bun.stringWidth(row.slice(0, row.lastIndexOf("|"))))).size).toBe(1);
  });

  test("puts an error on stderr", async () => {
    expect(await user.run("get 法基通9-2-99 --text")).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("9-2-32"),
    });
  });
});

test("no escape from a page or a query reaches the terminal", async () => {
  const hostile = `${ESCAPE}]0;x\x07\u009b2J\u202e`;
  const commands = [
    "get 所基通36-21",
    "get 所基通36-21 --format markdown",
    "search 永年勤続者",
    `search tsutatsu 語句${hostile}`,
    `get ${hostile}`,
    `${hostile}`,
    `status --x${hostile}`,
  ];
  for (const words of commands.flatMap((each) => [each, `${each} --text`])) {
    expect(await onTerminal(user, words, { env: { NO_COLOR: "1" } }), words).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
});

test("a closed pipe ends the command quietly", async () => {
  const script = `yes 医療費 | "$0" search --batch | head -n 1 >/dev/null; exit "\${PIPESTATUS[1]}"`;
  const { exitCode, stderr } = await Bun.$`bash -c ${script} ${EXECUTABLE}`.env(user.env).nothrow().quiet();
  expect([exitCode, stderr.toString().replace(/^yes:.*\n/, "")]).toEqual([0, ""]);
});

test("a large answer reaches a slow reader whole", async () => {
  const script = `yes 医療費 | head -n 300 | "$0" search --batch | (sleep 0.3; wc -l)`;
  expect((await Bun.$`bash -c ${script} ${EXECUTABLE}`.env(user.env).text()).trim()).toBe("300");
});

test("a download draws its progress on a terminal, and clears it", async () => {
  const site = sampleSite();
  site.intercept = () => Bun.sleep(40);
  const shown = await onTerminal(workspace({ site }), "download qa --text");
  expect(shown).toMatch(/\[#*-*\] \d\/9 残り \d+ 秒/);
  expect(shown.split(`\r${ESCAPE}[K`).at(-1)).toStartWith("種別");
});

test("Ctrl-C ends a download by its signal, and keeps what was fetched", async () => {
  const site = sampleSite();
  const newcomer = workspace({ site });
  const child = newcomer.spawn("download tax-answer");
  site.intercept = (path) => {
    if (!path.endsWith("2603.htm")) return undefined;
    child.kill("SIGINT");
    return child.exited.then(() => undefined);
  };
  await child.exited;
  expect(child.signalCode).toBe("SIGINT");
  expect((await newcomer.json("list tax-answer")).count).toBe(3);
});
