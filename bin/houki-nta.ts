import { main } from "../src/cli/main.ts";
import { PDF_PROCESS_ARGUMENT } from "../src/formats/pdf/pages.ts";
import { applyBundleSettings } from "../src/mcp/bundle-settings.ts";
import { DOWNLOADER_ARGUMENT } from "../src/mcp/downloader-argument.ts";
import { embeddedPath } from "../src/support/embedded.ts";

/** Defined by the build. */
declare const HAS_SNAPSHOT: boolean;

const snapshot = Bun.isStandaloneExecutable && HAS_SNAPSHOT ? embeddedPath("snapshot") : undefined;

if (process.argv[2] === PDF_PROCESS_ARGUMENT)
  process.exit(await (await import("../src/formats/pdf/process.ts")).runPdfProcess());

if (process.argv[2] === DOWNLOADER_ARGUMENT)
  process.exit(await (await import("../src/mcp/downloader-process.ts")).runDownloader(process.argv[3] as string));

const argv = process.argv.slice(2);
if (argv[0] === "serve") argv.push(...applyBundleSettings());

// Output is written synchronously, so exiting at once cuts nothing off, and waits for no idle connection.
process.exit(await main(argv, snapshot));
