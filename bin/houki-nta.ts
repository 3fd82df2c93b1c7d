import { main } from "../src/cli/main.ts";
import { embeddedPath } from "../src/support/embedded.ts";

/** Defined by the build. */
declare const HAS_SNAPSHOT: boolean;

const snapshot = Bun.isStandaloneExecutable && HAS_SNAPSHOT ? embeddedPath("snapshot") : undefined;

// Output is written synchronously, so exiting at once cuts nothing off, and waits for no idle connection.
process.exit(await main(process.argv.slice(2), snapshot));
