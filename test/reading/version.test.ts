import { expect, test } from "bun:test";
import { READER_VERSION } from "../../src/store/schema.ts";
import { fingerprints, RECORD, readDifferently } from "./fingerprint.ts";

// Users' stored pages are read again only when READER_VERSION rises. Without that, they keep the old reading.
test("what is read from the fixtures changes only with READER_VERSION", async () => {
  const recorded = await Bun.file(RECORD).json();
  const fixtures = await fingerprints();
  if (recorded.readerVersion === READER_VERSION)
    expect(readDifferently(recorded.fixtures, fixtures), "Raise READER_VERSION, then npm run record-reading").toEqual(
      [],
    );
  expect({ readerVersion: READER_VERSION, fixtures }, "Run npm run record-reading").toEqual(recorded);
});
