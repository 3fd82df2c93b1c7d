import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { causeOf } from "../src/support/errors.ts";

/** `--snapshot <file>` and `--out <path>`, relative to where npm was called. A bad snapshot stops the build. */
export async function buildOptions(): Promise<{ snapshot?: string; out?: string }> {
  try {
    const { values } = parseArgs({ options: { snapshot: { type: "string" }, out: { type: "string" } } });
    const [snapshot, out] = [values.snapshot, values.out].map(
      (path) => path && resolve(process.env.INIT_CWD ?? ".", path),
    );
    if (snapshot) (await import("../src/store/snapshot/file.ts")).readSnapshot(readFileSync(snapshot));
    return { snapshot, out };
  } catch (error) {
    console.error(causeOf(error));
    process.exit(2);
  }
}
