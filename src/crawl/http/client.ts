import { ofetch } from "ofetch";
import { causeOf, type ErrorCode, innerError, NtaError, systemCode } from "../../support/errors.ts";
import { LIMITS } from "../../support/limits.ts";
import { readAtMost } from "../../support/streams.ts";
import { VERSION } from "../../support/version.ts";
import { Pace } from "./pace.ts";

export interface Validators {
  etag?: string | null;
  lastModified?: string | null;
}

export type Answer =
  | { status: "unchanged" }
  | { status: "missing"; code: number }
  | ({ status: "ok"; body: Uint8Array; type: string; location: string } & Validators);

export interface ClientOptions {
  origin: string;
  /** Requests a second. */
  rate: number;
  /** A download waits out a 429; someone waiting on a lookup is told at once. */
  waitsWhenLimited?: boolean;
  onWait?(reason: string, seconds: number): void;
}

export const ROBOT_NAME = "houki-nta";
const HEADERS = { "User-Agent": `${ROBOT_NAME}/${VERSION} (offline search of NTA documents)`, "Accept-Language": "ja" };
const RETRIES = 3;
const USUAL_TIMEOUT_S = 30;
const LONGEST_RETRY_AFTER_S = 300;
const LONGEST_RETRY_AFTER_IN_LOOKUP_S = 10;

/** The Agency's site, or what stands in for it. No request or redirect leaves its origin. */
export class SiteClient {
  readonly origin: string;
  readonly host: string;
  private readonly timeoutMs = (Number(process.env.HOUKI_NTA_TIMEOUT) || USUAL_TIMEOUT_S) * 1000;
  readonly pace: Pace;

  constructor(private readonly options: ClientOptions) {
    this.origin = options.origin;
    this.host = new URL(options.origin).hostname;
    this.pace = new Pace(this.host, options.rate);
  }

  async get(path: string, validators: Validators = {}, mostBytes: number = LIMITS.pageBytes): Promise<Answer> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.follow(path, validators, mostBytes);
      } catch (cause) {
        const error = cause instanceof NtaError ? cause : this.connectionError(path, cause);
        const asked = Number(error.fields.detail?.retry_after_seconds ?? 0);
        const givesUp = error.code === "SOURCE_RATE_LIMITED" && !this.options.waitsWhenLimited;
        const longest = this.options.waitsWhenLimited ? LONGEST_RETRY_AFTER_S : LONGEST_RETRY_AFTER_IN_LOOKUP_S;
        if (!error.fields.retryable || givesUp || asked > longest) throw error;
        if (attempt === RETRIES) {
          // The wait is asked of us, not of this one page.
          if (this.options.waitsWhenLimited) this.pace.holdFor(asked);
          throw error;
        }
        // 1, 2 and 4 s, and less in proportion where the timeout is set shorter.
        const seconds = Math.max(asked, Math.min(1, this.timeoutMs / (USUAL_TIMEOUT_S * 1000)) * 2 ** attempt);
        this.options.onWait?.(error.message, seconds);
        await Bun.sleep(seconds * 1000);
      }
    }
  }

  error(code: ErrorCode, message: string, path: string, retryable: boolean, detail: object = {}): NtaError {
    const url = this.origin + path;
    const retry = { action: "retry_later", reason: "時間をおいて、もう一度試してください" };
    return new NtaError(code, message, {
      url,
      retryable,
      detail: { ...detail, url },
      next_actions: retryable ? [retry] : undefined,
    });
  }

  private async follow(path: string, { etag, lastModified }: Validators, mostBytes: number): Promise<Answer> {
    const headers = {
      ...HEADERS,
      ...(etag && { "If-None-Match": etag }),
      ...(lastModified && { "If-Modified-Since": lastModified }),
    };
    let location = path;
    for (let hops = 0; hops <= LIMITS.pageRedirects; hops++) {
      const answer = await this.request(location, headers, mostBytes);
      if (typeof answer !== "string") return answer;
      const next = URL.parse(answer, this.origin + location);
      if (next?.origin !== this.origin)
        throw this.error("SOURCE_API_ERROR", "別のサイトへ転送されたため、取得しませんでした", path, false, {
          location: answer,
        });
      if (/^\/error\/40[04]/.test(next.pathname)) return { status: "missing", code: 404 };
      if (next.pathname.startsWith("/error/"))
        throw this.error("SOURCE_API_ERROR", "エラーページへ転送されました", path, true);
      location = next.pathname + next.search;
    }
    throw this.error("SOURCE_API_ERROR", "転送が繰り返されて終わりません", path, false);
  }

  /** One request: its answer, or where it redirects to. */
  private async request(path: string, headers: Record<string, string>, mostBytes: number): Promise<Answer | string> {
    await this.pace.turn();
    const aborter = new AbortController();
    const timer = setTimeout(() => aborter.abort(), this.timeoutMs);
    try {
      const response = await ofetch.raw(this.origin + path, {
        headers,
        signal: aborter.signal,
        redirect: "manual",
        responseType: "stream",
        retry: false,
        ignoreResponseError: true,
      });
      const { status } = response;
      if (status === 304 && ("If-None-Match" in headers || "If-Modified-Since" in headers))
        return { status: "unchanged" };
      if (status !== 200) {
        await response.body?.cancel();
        return this.withoutBody(response, path);
      }
      const body = await readAtMost(response.body, mostBytes);
      if (!body) throw this.error("SOURCE_API_ERROR", `応答が上限の ${mostBytes} バイトを超えています`, path, false);
      return {
        status: "ok",
        body,
        type: response.headers.get("Content-Type") ?? "",
        location: path,
        etag: response.headers.get("ETag"),
        lastModified: response.headers.get("Last-Modified"),
      };
    } catch (error) {
      if (!aborter.signal.aborted) throw error;
      throw this.error("SOURCE_TIMEOUT", `${this.timeoutMs / 1000} 秒待っても応答が終わりません`, path, true);
    } finally {
      clearTimeout(timer);
    }
  }

  private withoutBody({ status, headers }: Response, path: string): Answer | string {
    const location = headers.get("Location");
    if (status >= 300 && status < 400 && location) return location;
    if (status === 404 || status === 410) return { status: "missing", code: status };
    const detail = { status, retry_after_seconds: secondsToWait(headers.get("Retry-After")) };
    if (status === 429)
      throw this.error("SOURCE_RATE_LIMITED", "アクセスが制限されています（HTTP 429）", path, true, detail);
    throw this.error("SOURCE_API_ERROR", `サイトが HTTP ${status} を返しました`, path, status >= 500, detail);
  }

  private connectionError(path: string, error: unknown): NtaError {
    const root = innerError(error);
    const cause = systemCode(root) || causeOf(root);
    return this.error("SOURCE_UNAVAILABLE", `${this.origin} と通信できません（${cause}）`, path, true, { cause });
  }
}

/** Whether the site, even after our retries, has told us to stay away for now. */
export function asksUsToStop(error: unknown): boolean {
  if (!(error instanceof NtaError)) return false;
  return (
    error.code === "SOURCE_RATE_LIMITED" || Number(error.fields.detail?.retry_after_seconds) > LONGEST_RETRY_AFTER_S
  );
}

function secondsToWait(retryAfter: string | null): number | undefined {
  if (!retryAfter) return undefined;
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return seconds > 0 ? Math.ceil(seconds) : undefined;
}
