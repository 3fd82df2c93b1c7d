import { main } from "../src/cli/main.ts";

/** Set by the build: the name of a snapshot that it embedded. */
declare const EMBEDDED_SNAPSHOT: string | undefined;

const snapshot = typeof EMBEDDED_SNAPSHOT === "string" ? `${import.meta.dir}/${EMBEDDED_SNAPSHOT}` : undefined;

// Output is written synchronously, so exiting at once cuts nothing off, and waits for no idle connection.
process.exit(await main(process.argv.slice(2), snapshot));
