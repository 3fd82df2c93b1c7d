import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { samplePages } from "../demo/pages.ts";
import { serveSample } from "../demo/server.ts";
import { statutePages } from "../demo/statutes.ts";
import { EGOV } from "../sources/egov/site.ts";
import { SITES } from "../sources/index.ts";
import { commandFor, type DbLocation } from "../store/location.ts";
import { STDOUT, write } from "../support/stdio.ts";
import { terminalOf } from "./terminal.ts";
import { Sheet } from "./text/sheet.ts";

const MEMO = `社員旅行について、所基通36-30は「10泊までの旅行には課税しない」と定めている。
医療費控除はタックスアンサーNo.1120、役員の退職金は法基通9-2-99を参照。
`;

const STEPS: [explanation: string, words: string][] = [
  ["見本のサイトを、本物と同じ仕組みで取得します。", "download"],
  ["ふだんの言葉で質問できます。", "search 社員旅行は何泊まで経費？ --limit 2"],
  ["種別を決めて、すべての語を含む文書を探すこともできます。", "search tsutatsu 役員 退職給与 --limit 2"],
  ["引用をそのまま渡すと本文が開きます。", "get 所基通36-30"],
  ["法令は項・号まで開けて、その条を受けた政令も分かります。", "get 法法34②"],
  ["メモの中の引用を確かめます。このメモには誤りが 2 つあります。", "verify memo.txt"],
];

const NEXT_STEPS: [words: string, note: string][] = [
  ["download tsutatsu tax-answer", "基本通達 4 種とタックスアンサー（約 11 分）"],
  ["download", "すべての文書（約 50 分。途中でも検索できます）"],
  ["search 社員旅行は何泊まで経費？ --text", "検索する"],
  ["mcp-config", "AI クライアントの設定を表示する"],
];

/** Downloads the sample site into a temporary DB and runs a few commands on it. */
export async function runDemo(userDb: DbLocation, run: (argv: string[]) => Promise<number>): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), "houki-nta-demo-"));
  const site = serveSample(new Map([...samplePages(), ...statutePages()]));
  // The sample stands in for the statutes' service too, and whatever the user has set, no other site is contacted.
  for (const { setting } of SITES) delete process.env[setting];
  process.env[EGOV.setting] = site.url;
  try {
    await Bun.write(join(folder, "memo.txt"), MEMO);
    say((sheet) =>
      sheet
        .section("houki-nta のデモ")
        .line("ここに出る文書はすべて架空の見本です。通信はせず、あなたの DB にも触れません。"),
    );
    for (const [explanation, words] of STEPS) {
      say((sheet) =>
        sheet
          .raw("")
          .line(sheet.paint("dim", `# ${explanation}`))
          .raw(sheet.paint("bold", `$ houki-nta ${words} --text`)),
      );
      const argv = words.split(" ").map((word) => (word === "memo.txt" ? join(folder, word) : word));
      const code = await run([...argv, "--text", `--db-path=${join(folder, "demo.db")}`, `--base-url=${site.url}`]);
      if (code !== 0 && argv[0] !== "verify") return code;
    }
    showNextSteps(userDb);
    return 0;
  } finally {
    await site.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

function showNextSteps(userDb: DbLocation): void {
  say((sheet) => {
    sheet.raw("").line(sheet.paint("bold", "本物の文書で使うには"));
    for (const [words, note] of NEXT_STEPS)
      sheet.line(sheet.paint("dim", `# ${note}`), 2).raw(`  ${commandFor(userDb, words)}`);
    if (Bun.which("houki-nta")) return;
    sheet
      .raw("")
      .line("houki-nta はまだ PATH にありません。上の houki-nta は、次のパスに置き換えてください。")
      .raw(`  ${process.execPath}`);
  });
}

function say(compose: (sheet: Sheet) => void): void {
  const sheet = new Sheet(terminalOf(STDOUT));
  compose(sheet);
  write(STDOUT, sheet.toString());
}
