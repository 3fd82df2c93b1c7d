import { on } from "node:events";
import { Worker } from "node:worker_threads";
import type { Indexing } from "../indexing.ts";
import type { Part } from "./format.ts";

/** Enough to keep the other thread busy while this one fills the index. */
const PARTS_AHEAD = 4;

export interface IndexedPart extends Part {
  /** Of the part's documents, in their order. */
  indexings: (Indexing | undefined)[];
}

/** The parts of a snapshot in order. While the caller writes one, another thread indexes the next. */
export async function* indexedAhead(parts: Iterable<Part>): AsyncGenerator<IndexedPart> {
  const thread = new Worker(new URL("./indexing-thread.ts", import.meta.url));
  const answers = on(thread, "message");
  const waiting: Part[] = [];
  const next = async (): Promise<IndexedPart> => ({
    ...(waiting.shift() as Part),
    indexings: (await answers.next()).value?.[0],
  });
  try {
    for (const part of parts) {
      thread.postMessage(JSON.stringify(part.records.documents ?? []));
      if (waiting.push(part) > PARTS_AHEAD) yield await next();
    }
    while (waiting.length > 0) yield await next();
  } finally {
    void thread.terminate();
  }
}
