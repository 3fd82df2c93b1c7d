import { expect } from "bun:test";
import { part } from "../../src/store/snapshot/format.ts";

/** What we read must be fit for a terminal, and for a snapshot that we would accept. */
export function expectFitToStore(documents) {
  expect(JSON.stringify(documents)).not.toMatch(/\\u00[01]|[\u007f-\u009f]/);
  const state = { position: 0, fetchedAt: new Date(0).toISOString(), missing: 0 };
  part.parse({
    documents: documents.map((each) => ({ ...each, ...state, events: [{ at: state.fetchedAt, change: "first" }] })),
  });
}
