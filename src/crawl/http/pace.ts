import { once } from "node:events";
import { isLoopback } from "./network.ts";

/** Spaces out the requests to a host. Loopback is nobody else's server, so it waits only when told to. */
export class Pace {
  private readonly isLoopback: boolean;
  private intervalMs: number;
  private nextAt = 0;

  constructor(host: string, requestsPerSecond: number) {
    this.isLoopback = isLoopback(host);
    this.intervalMs = 1000 / requestsPerSecond;
  }

  slowDownTo(seconds: number): void {
    this.intervalMs = Math.max(this.intervalMs, seconds * 1000);
  }

  holdFor(seconds: number): void {
    this.nextAt = Math.max(this.nextAt, performance.now() + seconds * 1000);
  }

  /** Resolves when the next request may start, or at once when the caller gives up. */
  async turn(caller = new AbortController().signal): Promise<void> {
    const wait = this.nextAt - performance.now();
    if (wait > 0 && !caller.aborted) await Promise.race([Bun.sleep(wait), once(caller, "abort")]);
    if (caller.aborted) return;
    this.nextAt = this.isLoopback ? 0 : performance.now() + this.intervalMs;
  }
}
