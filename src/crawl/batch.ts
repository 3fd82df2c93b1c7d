import { recordOrigin } from "../store/origin.ts";
import type { Store } from "../store/store.ts";
import { type Writer, writeDocuments } from "../store/writer.ts";
import type { SiteClient } from "./http/client.ts";

type Write = (writer: Writer) => void;

const COMMIT_EVERY_MS = 250;

/** Writes that wait for the next commit, so that the DB is never locked while we wait for the site. */
export class Batch {
  private writes: Write[] = [];
  private dueAt = performance.now() + COMMIT_EVERY_MS;

  constructor(
    private readonly store: Store,
    private readonly client: SiteClient,
  ) {}

  add(write: Write): void {
    this.writes.push(write);
  }

  commitIfDue(): void {
    if (performance.now() >= this.dueAt) this.commit();
  }

  commit(): void {
    const writes = this.writes;
    this.writes = [];
    if (writes.length === 0) return;
    writeDocuments(this.store, (writer) => {
      recordOrigin(this.store, this.client.site, this.client.origin);
      for (const write of writes) write(writer);
    });
    this.dueAt = performance.now() + COMMIT_EVERY_MS;
  }
}
