import { ofetch } from "ofetch";
import { connectionFailure, routeTo, throwIfProxyAsksForLogin } from "../../crawl/http/network.ts";
import { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { LIMITS } from "../../support/limits.ts";
import { readAtMost } from "../../support/streams.ts";

const DOWNLOAD_TIMEOUT_MS = 600_000;

/** The bytes of a snapshot at a URL, or undefined if it is larger than the limit. */
export async function fetchSnapshot(url: string): Promise<Uint8Array | undefined> {
  if (!URL.canParse(url)) throw invalid("file", url, "URL として読み取れません", "アドレスを確かめてください。");

  try {
    const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
    const response = await ofetch.raw(url, {
      responseType: "stream",
      retry: false,
      ignoreResponseError: true,
      signal,
      ...routeTo(url),
    });
    throwIfProxyAsksForLogin(response);
    if (!response.ok)
      throw new NtaError("SOURCE_API_ERROR", `スナップショットを取得できません（HTTP ${response.status}）`, {
        retryable: response.status >= 500,
      });
    const isTooLarge = Number(response.headers.get("Content-Length")) > LIMITS.snapshotBytes;
    return isTooLarge
      ? await response.body?.cancel().then(() => undefined)
      : await readAtMost(response.body, LIMITS.snapshotBytes);
  } catch (error) {
    if (error instanceof NtaError) throw error;
    const { message, cause, retryable } = connectionFailure(url, error);
    throw new NtaError("SOURCE_UNAVAILABLE", `スナップショットを最後まで取得できません。${message}`, {
      retryable,
      detail: { cause },
    });
  }
}
