import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { samplePages } from "../demo/pages.ts";
import { serveSample } from "../demo/server.ts";
import { statutePages } from "../demo/statutes.ts";
import { Library } from "../library/library.ts";
import { SITES } from "../sources/index.ts";
import { commandFor, type DbLocation, locateDb } from "../store/location.ts";
import { interruption } from "../support/process.ts";
import { shellQuoted } from "../support/quoting.ts";
import { STDIN, STDOUT, write } from "../support/stdio.ts";
import { startReader } from "../web/server.ts";
import { terminalOf } from "./output/terminal.ts";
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
  ["Q&A の冊子は、問ごとに開けます。", "get インボイスQ&A問2"],
  ["裁決は、当事者の主張と審判所の判断を分けて読めます。", "get 裁決 126/01 当審判所の判断"],
  ["目次をたどって、節の条項を順に見られます。", "browse 法基通 9-2"],
  ["メモの中の引用を確かめます。このメモには誤りが 2 つあります。", "verify memo.txt"],
];

const READER_PAGES = ["doc/所基通36-30", "doc/法法34", "doc/裁決%20126/01", "?q=役員給与", "verify"];

const NEXT_STEPS: [words: string, note: string][] = [
  ["download tsutatsu tax-answer", "基本通達 4 種とタックスアンサー（約 11 分）"],
  ["download", "すべての文書（1 時間半から 2 時間。途中でも検索できます）"],
  ["search 社員旅行は何泊まで経費？ --text", "検索する"],
  ["web", "ブラウザーで読む"],
  ["mcp-config", "AI クライアントの設定を表示する"],
];

/** Downloads the sample site into a temporary DB and runs a few commands and the reader on it. */
export async function runDemo(
  userDb: DbLocation,
  run: (argv: string[]) => Promise<number>,
  keepsReader = false,
): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), "houki-nta-demo-"));
  const site = serveSample(new Map([...samplePages(), ...statutePages()]));
  const db = join(folder, "demo.db");
  // The sample stands in for every site, whatever the user has set.
  for (const { setting } of SITES) process.env[setting] = site.url;
  try {
    await Bun.write(join(folder, "memo.txt"), MEMO);
    say((sheet) =>
      sheet
        .section("houki-nta のデモ")
        .line("ここに出る文書はすべて架空の見本です。通信はせず、あなたの DB にも触れません。"),
    );
    for (const [explanation, words] of STEPS) {
      announce(explanation, `${words.replace(/\S*&\S*/, (word) => shellQuoted(word))} --text`);
      const argv = words.split(" ").map((word) => (word === "memo.txt" ? join(folder, word) : word));
      const code = await run([...argv, "--text", `--db-path=${db}`, `--base-url=${site.url}`]);
      if (code !== 0 && argv[0] !== "verify") return code;
    }
    await showReader(new Library({ location: locateDb(db), baseUrl: site.url }), keepsReader);
    showNextSteps(userDb);
    return 0;
  } finally {
    await site.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

function announce(explanation: string, words: string): void {
  say((sheet) =>
    sheet
      .raw("")
      .line(sheet.paint("dim", `# ${explanation}`))
      .raw(sheet.paint("bold", `$ houki-nta ${words}`)),
  );
}

/** It stays open for someone at a terminal. A script must not be kept waiting, unless it asks to be. */
async function showReader(library: Library, isAskedToStay: boolean): Promise<void> {
  const isAttended = terminalOf(STDIN).isTty && terminalOf(STDOUT).isTty;
  const reader = startReader(library, 0);
  const enter = isAttended ? [Bun.stdin.stream().getReader().read()] : [];
  const ended = (isAttended || isAskedToStay) && Promise.race([interruption(), ...enter]);
  try {
    announce("同じ文書をブラウザーでも読めます。", "web");
    for (const path of READER_PAGES) {
      const page = await reader.fetch(path);
      const title = /<title>(.*) - /.exec(await page.text())?.[1];
      say((sheet) => sheet.raw(`${reader.url}${path}  ${sheet.paint("dim", title ?? "")}`));
    }
    const closing = ended
      ? `上のアドレスをブラウザーで開いてみてください。${isAttended ? "Enter" : "Ctrl-C"} で閉じます。`
      : "見本のリーダーはここで閉じます。開いたままにするには、demo --web を実行してください。";
    say((sheet) => sheet.line(closing));
    await ended;
  } finally {
    await reader.stop();
    library.close();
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
