import { getEncoding } from "encoding-sniffer/sniffer";
import { fileTypeFromBuffer } from "file-type";
import { withCommas } from "../japanese/numerals.ts";
import { causeOf, NtaError } from "../support/errors.ts";
import { LIMITS, MB } from "../support/limits.ts";
import { STDIN } from "../support/stdio.ts";
import { readAtMost } from "../support/streams.ts";
import { readUserFile } from "../support/user-files.ts";
import { labelOf, unreadable } from "./encoding.ts";
import { terminalOf } from "./terminal.ts";
import { usageError } from "./usage-error.ts";

const MOST_BYTES_PER_CHARACTER = 4;
const ACCEPTED = "読めるのは、Word（.docx）、PDF、HTML、Markdown、テキストです。どれかの形式で保存し直してください。";
const READERS: Record<string, (bytes: Uint8Array) => Promise<string>> = { docx: htmlOfDocx, pdf: textOfPdf };
const FORMAT_NAMES: Record<string, string> = { cfb: "旧形式かパスワード付きの Office 文書（.doc、.xls など）" };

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
  const { ext = "txt" } = (await fileTypeFromBuffer(bytes).catch(() => undefined)) ?? {};
  const read = READERS[ext];
  if (read)
    return read(bytes).catch((error: unknown) => {
      throw usageError(
        `${what}を ${ext} として読めません（${error instanceof NtaError ? error.message : causeOf(error)}）`,
        ACCEPTED,
      );
    });
  const text = textOf(bytes, label);
  // Plain text can begin like a format by chance: BM is how a bitmap begins.
  if (text !== undefined && ext !== "rtf") return text;
  if (ext === "txt" || ext === "xml" || (bytes[0] === 0xff && bytes[1] === 0xfe)) throw unreadable(what, label);
  throw usageError(`${what}は ${FORMAT_NAMES[ext] ?? `${ext} 形式`}のため、読めません`, ACCEPTED);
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
  const pages = await (await import("../formats/pdf/read.ts")).readPdf(bytes);
  return (await import("../formats/pdf/as-text.ts")).textOfPages(pages);
}

async function htmlOfDocx(bytes: Uint8Array): Promise<string> {
  return (await import("../formats/docx.ts")).htmlOfDocx(bytes);
}

function tooLong(bytes = ""): NtaError {
  return usageError(
    `文章が長すぎます（上限は ${bytes}${withCommas(LIMITS.draftCharacters)} 文字）`,
    "分けて確かめてください。",
  );
}
