import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { SiteClient } from "../crawl/http/client.ts";
import { causeOf } from "../support/errors.ts";
import { LIMITS } from "../support/limits.ts";
import { writeWhole } from "../support/whole-file.ts";

export interface SavedPdf {
  url: string;
  path: string | null;
  bytes: number | null;
  cached: boolean;
  error?: string;
}

/** A distinct, harmless file name for each address. Names that clash gain earlier parts of their paths. */
export function fileNames(urls: string[]): string[] {
  const parts = urls.map((url) => (URL.parse(url)?.pathname ?? "").split("/").filter(Boolean));
  const depths = urls.map(() => 1);
  const nameOf = (index: number): string =>
    safeName(parts[index]?.slice(-(depths[index] ?? 1)).join("_") || "file").replace(/^[^.]*$/, "$&.pdf");
  for (;;) {
    // Compared without case, as macOS and Windows compare them.
    const groups = [...Map.groupBy(urls.keys(), (index) => nameOf(index).toLowerCase()).values()];
    const clashing = groups.filter((group) => group.length > 1).flat();
    const deepenable = clashing.filter((index) => (depths[index] ?? 0) < (parts[index]?.length ?? 0));
    if (deepenable.length === 0)
      return urls.map((_, index) => (clashing.includes(index) ? `${index + 1}~` : "") + nameOf(index));
    for (const index of deepenable) depths[index] = (depths[index] ?? 0) + 1;
  }
}

/** A segment that had to change gains a hash of what it was, so that two never become one. */
export function safeName(segment: string): string {
  const safe = segment.replace(/[^\w.-]|^\./g, "_").slice(-60);
  return safe === segment ? safe : `${Bun.hash(segment).toString(36)}_${safe}`;
}

export async function savePdf(
  site: SiteClient,
  url: string,
  href: string,
  folder: string,
  name: string,
): Promise<SavedPdf> {
  const path = join(folder, name);
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isFile()) return { url, path, bytes: existing.size, cached: true };
    if (!href.startsWith("/")) throw new Error("国税庁サイトの外にあるため、取得しませんでした");
    const answer = await site.get(href, { mostBytes: LIMITS.pdfBytes });
    if (answer.status !== "ok") throw new Error(`HTTP ${answer.status === "missing" ? answer.code : 304}`);
    if (!answer.type.includes("application/pdf") && Buffer.from(answer.body.subarray(0, 5)).toString() !== "%PDF-") {
      throw new Error(`PDF ではありません（Content-Type: ${answer.type}）`);
    }
    mkdirSync(folder, { recursive: true });
    writeWhole(path, (partial) => writeFileSync(partial, answer.body));
    return { url, path, bytes: answer.body.length, cached: false };
  } catch (error) {
    return { url, path: null, bytes: null, cached: false, error: causeOf(error) };
  }
}
