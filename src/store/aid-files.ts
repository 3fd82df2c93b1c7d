import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { embeddedPath } from "../support/embedded.ts";

/** A question in everyday words that a document answers. It is searched with the document, and never shown. */
export interface Aid {
  citation: string;
  /** Of the title that the document had when the aid was written. */
  fingerprint: string;
  text: string;
}

const FOLDER = join(import.meta.dir, "..", "..", "data", "aids");

/** The lines of all the data files, without their comments. */
export function aidLines(): string {
  if (Bun.isStandaloneExecutable) return Bun.zstdDecompressSync(readFileSync(embeddedPath("aids"))).toString();
  const files = readdirSync(FOLDER).filter((file) => file.endsWith(".tsv"));
  return files
    .sort()
    .flatMap((file) =>
      readFileSync(join(FOLDER, file), "utf8")
        .split(/\r?\n/)
        .filter((line, index) => {
          if (line.trim() === "" || line.trimStart().startsWith("#")) return false;
          if (/^[^\t]+\t\w+\t[^\t]+$/.test(line)) return true;
          throw new Error(`${file}:${index + 1} needs a citation, a fingerprint and an aid, with tabs between`);
        }),
    )
    .join("\n");
}

export function parseAids(lines: string): Aid[] {
  return lines.split("\n").map((line) => {
    const [citation = "", fingerprint = "", text = ""] = line.split("\t");
    return { citation, fingerprint, text };
  });
}
