import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { packCmaps } from "../src/formats/pdf/cmaps.ts";
import { compileThesaurus } from "../src/japanese/thesaurus-source.ts";
import { aidLines } from "../src/store/aid-files.ts";
import { EMBEDDED } from "../src/support/embedded.ts";
import { slimSdk } from "./slim-sdk.ts";

export interface CompileOptions {
  outfile: string;
  snapshot?: string;
  /** Bun's name for another platform, with that platform's runtime. */
  cross?: { target: string; runtime: string };
}

export const ROOT = join(import.meta.dir, "..");

/** Writes the standalone executable, whole or not at all. */
export async function compile({ outfile, snapshot, cross }: CompileOptions): Promise<void> {
  mkdirSync(dirname(outfile), { recursive: true });
  const work = mkdtempSync(join(dirname(outfile), ".build-"));
  try {
    writeFileSync(join(work, EMBEDDED.cmaps), packCmaps());
    writeFileSync(join(work, EMBEDDED.aids), Bun.zstdCompressSync(aidLines()));
    if (snapshot) copyFileSync(snapshot, join(work, EMBEDDED.snapshot));
    // Ahead-of-time compilation is experimental in Bun, so it is used only where the whole suite runs against it.
    const isTested = !cross && process.platform === "linux" && process.arch === "x64";
    await Bun.build({
      entrypoints: [join(ROOT, "bin", "houki-nta.ts"), join(ROOT, "src", "store", "snapshot", "indexing-thread.ts")],
      minify: true,
      format: "esm",
      // A search then loads neither the MCP SDK nor the scraper.
      splitting: true,
      bytecode: !isTested,
      plugins: [slimSdk],
      define: { HAS_SNAPSHOT: String(snapshot !== undefined), THESAURUS: JSON.stringify(compileThesaurus()) },
      compile: {
        outfile: join(work, basename(outfile)),
        assets: readdirSync(work).map((name) => join(work, name)),
        // A .env or bunfig.toml in the user's folder must not configure us or run code.
        autoloadDotenv: false,
        autoloadBunfig: false,
        // Office proxies sign with certificates that only the system knows.
        execArgv: ["--use-system-ca"],
        ...(isTested && { aot: true, trim: true }),
        ...(cross && { target: cross.target as Bun.Build.CompileTarget, executablePath: cross.runtime }),
      },
    });
    renameSync(join(work, basename(outfile)), outfile);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
