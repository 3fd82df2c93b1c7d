// Records how the fixtures are read. Pass --unreleased while no release has the current READER_VERSION.
import { READER_VERSION } from "../../src/store/schema.ts";
import { cleanUp } from "../support/workspace.ts";
import { fingerprints, RECORD, readDifferently } from "./fingerprint.ts";

const recorded = await Bun.file(RECORD).json();
const fixtures = await fingerprints().finally(cleanUp);
const changed = readDifferently(recorded.fixtures, fixtures);
if (changed.length > 0 && READER_VERSION <= recorded.readerVersion && !process.argv.includes("--unreleased")) {
  console.error(`Raise READER_VERSION first. These are read differently:\n${changed.join("\n")}`);
  process.exit(1);
}
await Bun.write(RECORD, `${JSON.stringify({ readerVersion: READER_VERSION, fixtures }, null, 2)}\n`);
