import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { SiteClient } from "../../crawl/http/client.ts";
import { dayInJapan } from "../../japanese/dates.ts";
import { causeOf } from "../../support/errors.ts";
import { LIMITS } from "../../support/limits.ts";
import { writeWhole } from "../../support/whole-file.ts";

export interface SavedPdf {
  url: string;
  path: string | null;
  bytes: number | null;
  /** The file was there already, and is the same as the site's. */
  cached: boolean;
  /** Where the file that was saved before is now, if it differs from the site's or the site gave none. */
  previous?: string;
  error?: string;
}

/** Always asks the site, because the Agency replaces files under the same name. */
export async function savePdf(
  site: SiteClient,
  url: string,
  href: string,
  folder: string,
  name: string,
): Promise<SavedPdf> {
  const path = join(folder, name);
  try {
    if (!href.startsWith("/")) throw new Error("国税庁サイトの外にあるため、取得しませんでした");
    const answer = await site.get(href, { mostBytes: LIMITS.pdfBytes });
    if (answer.status !== "ok") throw new Error(`HTTP ${answer.status === "missing" ? answer.code : 304}`);
    if (!answer.type.includes("application/pdf") && Buffer.from(answer.body.subarray(0, 5)).toString() !== "%PDF-") {
      throw new Error(`PDF ではありません（Content-Type: ${answer.type}）`);
    }
    const saved = { url, path, bytes: answer.body.length };
    const earlier = existsSync(path) ? readFileSync(path) : undefined;
    if (earlier?.equals(answer.body)) return { ...saved, cached: true };
    mkdirSync(folder, { recursive: true });
    const previous = earlier && keep(path, earlier);
    writeWhole(path, (partial) => writeFileSync(partial, answer.body));
    return { ...saved, cached: false, previous };
  } catch (error) {
    return {
      url,
      path: null,
      bytes: null,
      cached: false,
      error: causeOf(error),
      previous: existsSync(path) ? path : undefined,
    };
  }
}

/** Copies a file that is about to be replaced to a name that has the day it was saved, and a hash that tells it apart. */
function keep(path: string, body: Buffer): string {
  const { dir, name, ext } = parse(path);
  const copy = join(
    dir,
    `${name}.${dayInJapan(statSync(path).mtime.toISOString())}.${Bun.hash(body).toString(36)}${ext}`,
  );
  writeWhole(copy, (partial) => writeFileSync(partial, body));
  return copy;
}
