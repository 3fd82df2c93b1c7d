import { getEncoding } from "encoding-sniffer/sniffer";
import { fileTypeFromBuffer } from "file-type";
import { withCommas } from "../../japanese/numerals.ts";
import { causeOf, type NtaError } from "../../support/errors.ts";
import { LIMITS, MB } from "../../support/limits.ts";
import { STDIN } from "../../support/stdio.ts";
import { readAtMost } from "../../support/streams.ts";
import { readUserFile } from "../../support/user-files.ts";
import { terminalOf } from "../output/terminal.ts";
import { usageError } from "../usage-error.ts";
import { hasLostJapanese, labelOf, lostJapanese, unreadable } from "./encoding.ts";

const MOST_BYTES_PER_CHARACTER = 4;
const ACCEPTED =
  "読めるのは、Word（.docx）、PDF、HTML、Markdown、CSV、テキストです。どれかの形式で保存し直してください。";
const READERS: Record<string, (bytes: Uint8Array) => Promise<string>> = {
  docx: htmlOfDocx,
  docm: htmlOfDocx,
  dotx: htmlOfDocx,
  pdf: textOfPdf,
};
const FORMAT_NAMES: Record<string, string> = {
  cfb: "旧形式かパスワード付きの Office 文書（.doc、.xls など）",
  mime: "メールか単一ファイル Web ページ（.eml、.mht）",
};
const ENCODED_PART = /^Content-Transfer-Encoding: *(?:base64|quoted-printable)/im;

/** A draft from a file or from stdin, as the text or HTML that `verify` reads. */
export async function readDraft(file: string | undefined, encoding: string | undefined): Promise<string> {
  const label = labelOf(encoding);
  const isStdin = file === undefined || file === "-";
  if (file === undefined && terminalOf(STDIN).isTty)
    throw usageError("確かめる文章がありません", "ファイルを指定するか、標準入力から渡してください。");
  const what = isStdin ? "標準入力" : `${file} `;
  const bytes = isStdin
    ? await readAtMost(Bun.stdin.stream(), LIMITS.draftFileBytes)
    : await readUserFile(file, LIMITS.draftFileBytes);
  if (!bytes) throw tooLong(`${LIMITS.draftFileBytes / MB} MB、`);
  if (bytes.length === 0) throw usageError(`${what}は空です`, "確かめたい文章を渡してください。");
  const draft = await draftIn(bytes, { what, label, file });
  if (draft.length > LIMITS.draftCharacters) throw tooLong();
  return draft;
}

async function draftIn(
  bytes: Uint8Array,
  { what, label, file }: { what: string; label: string; file?: string },
): Promise<string> {
  const { ext = "txt" } = (await fileTypeFromBuffer(bytes).catch(() => undefined)) ?? {};
  const readAs = (format: string, reading: Promise<string>): Promise<string> =>
    reading.catch((error: unknown) => {
      throw usageError(`${what}を ${format} として読めません（${causeOf(error)}）`, ACCEPTED);
    });
  const refused = (format: string): NtaError =>
    usageError(`${what}は ${FORMAT_NAMES[format] ?? `${format} 形式`}のため、読めません`, ACCEPTED);
  const read = READERS[ext];
  if (read) return readAs(ext, read(bytes));
  const text = textOf(bytes, label);
  // Plain text can begin like a format by chance: BM is how a bitmap begins.
  if (text === undefined)
    throw ext === "txt" || ext === "xml" || (bytes[0] === 0xff && bytes[1] === 0xfe)
      ? unreadable(what, label)
      : refused(ext);
  // These are text, but their words are in code or parted by markup, and a draft without citations would pass.
  if (ext === "rtf" || (ext === "xml" && !/<html[\s>]/i.test(text))) throw refused(ext);
  if (ENCODED_PART.test(text)) throw refused("mime");
  if (hasLostJapanese(text)) throw lostJapanese(what);
  const sheet = /\.([ct]sv)$/i.exec(file ?? "")?.[1]?.toLowerCase();
  if (!sheet && !text.includes("\t")) return text;
  const { htmlOfSheet, isPastedSheet } = await import("../../formats/sheet.ts");
  if (!sheet) return isPastedSheet(text) ? htmlOfSheet(text, "\t") : text;
  return readAs(sheet, Promise.try(htmlOfSheet, text, sheet === "csv" ? "," : "\t"));
}

/** A byte order mark decides the encoding, then what HTML declares, then the label. */
function textOf(bytes: Uint8Array, label: string): string | undefined {
  if (bytes.length > LIMITS.draftCharacters * MOST_BYTES_PER_CHARACTER) throw tooLong();
  try {
    const text = new TextDecoder(getEncoding(bytes, { defaultEncoding: label }) as Bun.Encoding, {
      fatal: true,
    }).decode(bytes);
    // Valid but for these, it is UTF-16 without its mark, ISO-2022-JP or no text at all.
    return text.includes("\0") || text.includes("\x1b$B") ? undefined : text;
  } catch {
    return undefined;
  }
}

async function textOfPdf(bytes: Uint8Array): Promise<string> {
  const pages = await (await import("../../formats/pdf/read.ts")).readPdf(bytes);
  return (await import("../../formats/pdf/as-text.ts")).textOfPages(pages);
}

async function htmlOfDocx(bytes: Uint8Array): Promise<string> {
  return (await import("../../formats/docx.ts")).htmlOfDocx(bytes);
}

function tooLong(bytes = ""): NtaError {
  return usageError(
    `文章が長すぎます（上限は ${bytes}${withCommas(LIMITS.draftCharacters)} 文字）`,
    "分けて確かめてください。",
  );
}
