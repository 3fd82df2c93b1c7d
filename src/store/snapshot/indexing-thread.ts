import { parentPort } from "node:worker_threads";
import type { Document } from "../../model/document.ts";
import { type Indexing, indexingOf } from "../indexing.ts";

// The second thread of an import. It answers each list of documents with their indexings.

parentPort?.on("message", (json: string) => parentPort?.postMessage(JSON.parse(json).map(indexingIfKnown)));

/** A document of a kind or book that we do not know is left to the merge, which refuses it and says why. */
function indexingIfKnown(document: Document): Indexing | undefined {
  try {
    return indexingOf(document);
  } catch {
    return undefined;
  }
}
