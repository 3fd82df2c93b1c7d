import { createFetch, type FetchContext } from "ofetch";
import robotsParser from "robots-parser";
import { DAY_MS } from "../../japanese/dates.ts";
import type { Site } from "../../model/site.ts";
import { callSignal } from "../../support/call.ts";
import { type ErrorCode, NtaError } from "../../support/errors.ts";
import { LIMITS } from "../../support/limits.ts";
import { isImage, isPdf } from "../../support/paths.ts";
import { readAtMost } from "../../support/streams.ts";
import { VERSION } from "../../support/version.ts";
import { connectionFailure, routeTo, throwIfProxyAsksForLogin } from "./network.ts";
import { Pace } from "./pace.ts";

export interface Validators {
  etag?: string | null;
  lastModified?: string | null;
}

export interface RequestOptions extends Validators {
  /** The Accept header. */
  accept?: string;
  mostBytes?: number;
}

/** `type` is the Content-Type, and `location` the path that answered after any redirects. */
export type Answer =
  | { status: "unchanged" }
  | { status: "missing"; code: number }
  | ({ status: "ok"; body: Uint8Array; type: string; location: string } & Validators);

export interface ClientOptions {
  site: Site;
  origin: string;
  /** Requests a second, if not the site's usual rate. It is held to what the site allows. */
  rate?: number;
  /** A download waits out a 429; someone waiting on a lookup is told at once. */
  waitsWhenLimited?: boolean;
  onWait?(reason: string, seconds: number): void;
}

const ROBOT_NAME = "houki-nta";
const ROBOTS_PATH = "/robots.txt";
const HEADERS = { "User-Agent": `${ROBOT_NAME}/${VERSION} (offline search of NTA documents)`, "Accept-Language": "ja" };
const RETRIES = 3;
const USUAL_TIMEOUT_S = 30;
const LONGEST_RETRY_AFTER_S = 300;
const LONGEST_RETRY_AFTER_IN_LOOKUP_S = 10;

type Robots = ReturnType<typeof robotsParser>;

/** One site, or what stands in for it. Every request obeys its robots.txt, and none leaves its origin. */
export class SiteClient {
  readonly origin: string;
  readonly site: Site;
  readonly pace: Pace;
  private readonly timeoutS = Number(process.env.HOUKI_NTA_TIMEOUT) || USUAL_TIMEOUT_S;
  private robots?: { rules: Robots; expiresAt: number };

  constructor(private readonly options: ClientOptions) {
    const { site, origin, rate = site.rate } = options;
    this.site = site;
    this.origin = origin;
    this.pace = new Pace(new URL(origin).hostname, Math.min(rate, site.fastestRate ?? site.rate));
  }

  async get(path: string, options: RequestOptions = {}): Promise<Answer> {
    const mostBytes = isPdf(path) ? LIMITS.pdfBytes : isImage(path) ? LIMITS.imageBytes : undefined;
    return this.follow(path, { mostBytes, ...options }, await this.readRobots());
  }

  /** The site's rules, read once a day. As RFC 9309 says, a 4xx means none, and any other failure allows nothing. */
  async readRobots(): Promise<Robots> {
    if (this.robots && Date.now() < this.robots.expiresAt) return this.robots.rules;
    const answer = await this.follow(ROBOTS_PATH, {}).catch((error: NtaError) => {
      if (error.code !== "SOURCE_API_ERROR" || error.fields.retryable) throw error;
      if (Number(error.fields.detail?.status) >= 400) return undefined;
      const message = `robots.txt を読めないため、何も取得しません（${error.message}）`;
      throw new NtaError(error.code, message, error.fields);
    });
    const text = answer?.status === "ok" ? new TextDecoder().decode(answer.body) : "";
    const rules = robotsParser(this.origin + ROBOTS_PATH, text);
    this.pace.slowDownTo(rules.getCrawlDelay(ROBOT_NAME) ?? 0);
    this.robots = { rules, expiresAt: Date.now() + DAY_MS };
    return rules;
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

  /** Redirects are followed here and not by `fetch`, so that each is checked and paced. */
  private async follow(path: string, options: RequestOptions, robots?: Robots): Promise<Answer> {
    let location = path;
    for (let hops = 0; hops <= LIMITS.pageRedirects; hops++) {
      if (robots?.isDisallowed(this.origin + location, ROBOT_NAME))
        throw this.error("SOURCE_API_ERROR", "robots.txt が取得を許可していません", path, false);
      const answer = await this.request(location, options);
      if (typeof answer !== "string") return answer;
      location = answer;
    }
    throw this.error("SOURCE_API_ERROR", "転送が繰り返されて終わりません", path, false);
  }

  /** One address, with ofetch's retries: its answer, or the path that it redirects to. */
  private async request(path: string, options: RequestOptions): Promise<Answer | string> {
    const { etag, lastModified, accept } = options;
    const caller = callSignal();
    let answer: Answer | string = path;
    // ofetch times and retries only this function, so the body is read in it: a body can stall or break off too.
    const fetchWhole = async (url: string, init: RequestInit): Promise<Response> => {
      const signal = AbortSignal.any([caller, init.signal as AbortSignal]);
      answer = await this.answerOf(await fetch(url, { ...init, ...routeTo(url), signal }), path, options);
      return new Response();
    };
    await createFetch({ fetch: fetchWhole as typeof fetch })(this.origin + path, {
      headers: {
        ...HEADERS,
        ...(accept && { Accept: accept }),
        ...(etag && { "If-None-Match": etag }),
        ...(lastModified && { "If-Modified-Since": lastModified }),
      },
      redirect: "manual",
      retry: RETRIES,
      timeout: this.timeoutS * 1000,
      onRequest: ({ options: attempt }) => {
        // ofetch starts a new timer only for an attempt that has no signal, and a retry inherits the last one's.
        attempt.signal = undefined;
        return this.pace.turn(caller);
      },
      onRequestError: (context) => {
        if (caller.aborted)
          throw this.error("SOURCE_TIMEOUT", "制限時間内にサイトから取得できませんでした", path, true);
        this.backOff(this.failureOf(context, path), RETRIES - Number(context.options.retry));
      },
    });
    return answer;
  }

  /** Puts off the next request, or throws the error if this one is not to be tried again. */
  private backOff(error: NtaError, retriesMade: number): void {
    const { waitsWhenLimited, onWait } = this.options;
    const asked = Number(error.fields.detail?.retry_after_seconds ?? 0);
    const givesUp = error.code === "SOURCE_RATE_LIMITED" && !waitsWhenLimited;
    const longest = waitsWhenLimited ? LONGEST_RETRY_AFTER_S : LONGEST_RETRY_AFTER_IN_LOOKUP_S;
    if (!error.fields.retryable || givesUp || asked > longest) throw error;
    // Retry-After applies to the whole site, so it holds even when we give up on this page.
    if (waitsWhenLimited) this.pace.holdFor(asked);
    if (retriesMade === RETRIES) throw error;
    // 1, 2 and 4 s, and less in proportion where the timeout is set shorter.
    const seconds = Math.max(asked, Math.min(1, this.timeoutS / USUAL_TIMEOUT_S) * 2 ** retriesMade);
    onWait?.(error.message, seconds);
    this.pace.holdFor(seconds);
  }

  private failureOf({ error, options }: FetchContext, path: string): NtaError {
    if (error instanceof NtaError) return error;
    if (options.signal?.aborted)
      return this.error("SOURCE_TIMEOUT", `${this.timeoutS} 秒待っても応答が終わりません`, path, true);
    const { message, cause, retryable } = connectionFailure(this.origin, error);
    return this.error("SOURCE_UNAVAILABLE", message, path, retryable, { cause });
  }

  private async answerOf(response: Response, path: string, options: RequestOptions): Promise<Answer | string> {
    const { status, headers } = response;
    const { etag, lastModified, mostBytes = this.site.mostBytes ?? LIMITS.pageBytes } = options;
    if (status === 200) {
      const body = await readAtMost(response.body, mostBytes);
      if (!body) throw this.error("SOURCE_API_ERROR", `応答が上限の ${mostBytes} バイトを超えています`, path, false);
      const validators = { etag: headers.get("ETag"), lastModified: headers.get("Last-Modified") };
      return { status: "ok", body, type: headers.get("Content-Type") ?? "", location: path, ...validators };
    }
    await response.body?.cancel();
    const location = headers.get("Location");
    if (status === 304 && (etag || lastModified)) return { status: "unchanged" };
    if (status >= 300 && status < 400 && location) return this.redirected(path, location);
    if (status === 404 || status === 410) return { status: "missing", code: status };
    throwIfProxyAsksForLogin(response);
    const detail = { status, retry_after_seconds: secondsToWait(headers.get("Retry-After")) };
    if (status === 429)
      throw this.error("SOURCE_RATE_LIMITED", "アクセスが制限されています（HTTP 429）", path, true, detail);
    throw this.error("SOURCE_API_ERROR", `サイトが HTTP ${status} を返しました`, path, status >= 500, detail);
  }

  private redirected(path: string, location: string): Answer | string {
    const next = URL.parse(location, this.origin + path);
    if (next?.origin !== this.origin)
      throw this.error("SOURCE_API_ERROR", "別のサイトへ転送されたため、取得しませんでした", path, false, { location });
    if (this.site.errorPages?.missing.test(next.pathname)) return { status: "missing", code: 404 };
    if (this.site.errorPages?.failed.test(next.pathname))
      throw this.error("SOURCE_API_ERROR", "エラーページへ転送されました", path, true);
    return next.pathname + next.search;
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
