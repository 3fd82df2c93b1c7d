import { join } from "node:path";
import { callSignal } from "../../support/call.ts";
import { NtaError } from "../../support/errors.ts";
import { LIMITS, MB } from "../../support/limits.ts";
import { takingTurns } from "../../support/turns.ts";
import { UnreadablePage } from "../unreadable.ts";
import { type Extraction, PDF_PROCESS_ARGUMENT, type PdfPage } from "./pages.ts";

/** How far from its ends a file may have its first and last marks. */
const MARK_RANGE = 2048;

/** A file is read again when its entry learns of another part, and several entries can lead to one file. */
let last: { hash: number | bigint; pages: PdfPage[] } | undefined;
const inTurn = takingTurns();

/**
 * The pages of a PDF, read in a process of its own that can be stopped. Files take turns, so that many requests need
 * no more memory than one.
 */
export async function readPdf(body: Uint8Array): Promise<PdfPage[]> {
  refuseUnlessWholePdf(body);
  const hash = Bun.hash(body);
  if (last?.hash === hash) return last.pages;
  const extraction = await inTurn(() => inReadingProcess(body));
  if ("problem" in extraction) throw new UnreadablePage(extraction.problem);
  last = { hash, pages: extraction.pages };
  return extraction.pages;
}

/** pdf.js would piece together what it can of a cut-off file, and the rest would be missing in silence. */
function refuseUnlessWholePdf(body: Uint8Array): void {
  const has = (part: Uint8Array, mark: string): boolean => Buffer.from(part).includes(mark);
  if (body.length > LIMITS.pdfBytes) throw new UnreadablePage(`PDF が上限の ${LIMITS.pdfBytes / MB} MB を超えています`);
  if (!has(body.subarray(0, MARK_RANGE), "%PDF-")) throw new UnreadablePage("PDF ではありません");
  if (!has(body.subarray(-MARK_RANGE), "%%EOF")) throw new UnreadablePage("PDF が途中で切れています");
}

async function inReadingProcess(body: Uint8Array): Promise<Extraction> {
  const seconds = Number(process.env.HOUKI_NTA_PDF_TIMEOUT) || LIMITS.pdfSeconds;
  const [caller, timer] = [callSignal(), AbortSignal.timeout(seconds * 1000)];
  const gaveUp = new NtaError("SOURCE_TIMEOUT", "制限時間内に PDF を読み終えられませんでした", { retryable: true });
  if (caller.aborted) throw gaveUp;
  const entry = Bun.isStandaloneExecutable ? PDF_PROCESS_ARGUMENT : join(import.meta.dir, "process.ts");
  const reader = Bun.spawn([process.execPath, entry, String(process.pid)], {
    stdin: body,
    stderr: "ignore",
    signal: AbortSignal.any([caller, timer]),
    killSignal: "SIGKILL",
  });
  const [output, code] = await Promise.all([reader.stdout.text(), reader.exited]);
  if (code === 0) return JSON.parse(output);
  if (caller.aborted) throw gaveUp;
  if (timer.aborted) return { problem: `PDF の読み取りが ${seconds} 秒で終わらないため、中止しました` };
  return { problem: `PDF の読み取りがメモリの上限（${LIMITS.pdfMemoryBytes / MB} MB）を超えたか、異常終了しました` };
}
