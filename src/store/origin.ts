import { AGENCY_ORIGIN } from "../model/kind.ts";
import { NtaError } from "../support/errors.ts";
import type { Store } from "./store.ts";

/** The site that the DB was filled from. */
export function originOf(store: Store): string {
  return store.memo("origin", () => store.meta("origin") ?? AGENCY_ORIGIN);
}

/** Keeps a test site out of real history. Ports may differ, because a local mirror gets a new one at each start. */
export function checkHost(store: Store, origin: string): void {
  const recorded = store.meta("origin");
  if (!recorded || new URL(recorded).hostname === new URL(origin).hostname) return;
  throw new NtaError("HOST_MISMATCH", `この DB は ${recorded} から作られているため、${origin} の文書は入れられません`, {
    hint: "取得元ごとに別の DB を使ってください（--db-path か HOUKI_NTA_DB_PATH）。",
    retryable: false,
  });
}

export function recordOrigin(store: Store, origin: string): void {
  checkHost(store, origin);
  store.setMeta("origin", origin);
}
