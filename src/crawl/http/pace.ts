const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** Spaces out the requests to a host. Loopback is nobody else's server, so it waits only when told to. */
export class Pace {
  private readonly isLoopback: boolean;
  private intervalMs: number;
  private nextAt = 0;

  constructor(host: string, requestsPerSecond: number) {
    this.isLoopback = LOOPBACK.test(host);
    this.intervalMs = 1000 / requestsPerSecond;
  }

  slowDownTo(seconds: number): void {
    this.intervalMs = Math.max(this.intervalMs, seconds * 1000);
  }

  holdFor(seconds: number): void {
    this.nextAt = Math.max(this.nextAt, performance.now() + seconds * 1000);
  }

  /** Resolves when the next request may start. */
  async turn(): Promise<void> {
    const wait = this.nextAt - performance.now();
    if (wait > 0) await Bun.sleep(wait);
    this.nextAt = this.isLoopback ? 0 : performance.now() + this.intervalMs;
  }
}
