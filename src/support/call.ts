import { AsyncLocalStorage } from "node:async_hooks";

/** A caller who may give up: by cancelling, or at a time on the clock of `performance.now()`. */
export interface Call {
  signal: AbortSignal;
  deadline: number;
  /** The tool that does the work of one that this server does not list. */
  standInFor?(tool: string): string | undefined;
}

/** The MCP call that the running code serves. It reaches the HTTP client without passing through every tool. */
export const currentCall = new AsyncLocalStorage<Call>();

/** Aborts when the current call is cancelled or out of time. In the shell it never does. */
export function callSignal(): AbortSignal {
  const call = currentCall.getStore();
  if (!call) return new AbortController().signal;
  const leftMs = Math.ceil(call.deadline - performance.now());
  return leftMs > 0 ? AbortSignal.any([call.signal, AbortSignal.timeout(leftMs)]) : AbortSignal.abort();
}

/** Runs work whose requests give up after this long, or sooner if the current call does. */
export function withinMs<Result>(ms: number, work: () => Result): Result {
  const call = currentCall.getStore() ?? { signal: new AbortController().signal, deadline: Infinity };
  return currentCall.run({ ...call, deadline: Math.min(call.deadline, performance.now() + ms) }, work);
}

/** A tool's name, or that of its stand-in where the caller's server lacks it. */
export function servedName(tool: string): string {
  return currentCall.getStore()?.standInFor?.(tool) ?? tool;
}
