import { copyFileSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { packCmaps } from "../src/formats/pdf/cmaps.ts";
import { compileThesaurus } from "../src/search/thesaurus-source.ts";
import { aidLines } from "../src/store/aid-files.ts";
import { EMBEDDED } from "../src/support/embedded.ts";

export interface CompileOptions {
  outfile: string;
  snapshot?: string;
  /** Bun's name for another platform, with that platform's runtime. */
  cross?: { target: string; runtime: string };
}

export const ROOT = join(import.meta.dir, "..");

const FLAGS = [
  "--compile",
  "--minify",
  "--format=esm",
  // A search then loads neither the MCP SDK nor the scraper.
  "--splitting",
  // A .env or bunfig.toml in the user's folder must not configure us or run code.
  "--no-compile-autoload-dotenv",
  "--no-compile-autoload-bunfig",
  // Office proxies sign with certificates that only the system knows.
  "--compile-exec-argv=--use-system-ca",
];

/** Writes the standalone executable, whole or not at all. */
export function compile({ outfile, snapshot, cross }: CompileOptions): void {
  mkdirSync(dirname(outfile), { recursive: true });
  const work = mkdtempSync(join(dirname(outfile), ".build-"));
  try {
    writeFileSync(join(work, EMBEDDED.thesaurus), compileThesaurus(), "utf16le");
    writeFileSync(join(work, EMBEDDED.cmaps), packCmaps());
    writeFileSync(join(work, EMBEDDED.aids), Bun.zstdCompressSync(aidLines()));
    if (snapshot) copyFileSync(snapshot, join(work, EMBEDDED.snapshot));
    // Ahead-of-time compilation is experimental in Bun, so it is used only where the whole suite runs against it.
    const isTested = !cross && process.platform === "linux" && process.arch === "x64";
    const { success, stderr } = Bun.spawnSync({
      cwd: work,
      cmd: [
        process.execPath,
        "build",
        join(ROOT, "bin", "houki-nta.ts"),
        ...FLAGS,
        ...(isTested ? ["--aot", "--trim"] : ["--bytecode"]),
        ...(cross ? [`--target=${cross.target}`, `--compile-executable-path=${cross.runtime}`] : []),
        `--asset=${EMBEDDED.thesaurus}`,
        `--asset=${EMBEDDED.cmaps}`,
        `--asset=${EMBEDDED.aids}`,
        ...(snapshot ? [`--asset=${EMBEDDED.snapshot}`] : []),
        `--define=HAS_SNAPSHOT=${snapshot !== undefined}`,
        `--outfile=${basename(outfile)}`,
      ],
    });
    if (!success) throw new Error(stderr.toString());
    renameSync(join(work, basename(outfile)), outfile);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
