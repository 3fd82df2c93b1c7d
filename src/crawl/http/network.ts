import { causeOf, innerError, systemCode } from "../../support/errors.ts";

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** Options for `fetch`. Bun would send even a loopback request to the proxy, which cannot reach this machine. */
export function routeTo(url: string): { proxy?: false } {
  return isLoopback(new URL(url).hostname) ? { proxy: false } : {};
}

/** For plain HTTP a proxy answers 407, and for HTTPS `fetch` throws an error with that status. This makes them alike. */
export function throwIfProxyAsksForLogin({ status }: Response): void {
  if (status === 407) throw Object.assign(new Error(), { status });
}

/** Why a request never reached its server. Where a setting is at fault, the message names it and a retry is no use. */
export function connectionFailure(url: string, error: unknown): { message: string; cause: string; retryable: boolean } {
  const root = innerError(error);
  const cause = systemCode(root) || causeOf(root);
  const { origin, protocol, hostname } = new URL(url);
  const own = protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const proxy = [own.toLowerCase(), own, "all_proxy", "ALL_PROXY"].find((name) => process.env[name]);
  const { status } = root as { status?: number };
  if (status === 407) {
    const message = `プロキシが認証を求めています（HTTP 407）。${proxy ?? own} を http://ユーザー名:パスワード@ホスト:ポート の形で設定してください`;
    return { message, cause: "HTTP 407", retryable: false };
  }
  if (/CERT|UNABLE_TO_VERIFY/.test(cause)) {
    const message = `${origin} の証明書を信頼できません（${cause}）。社内のプロキシを通しているときは、その CA 証明書（PEM）のパスを NODE_EXTRA_CA_CERTS に設定してください`;
    return { message, cause, retryable: false };
  }
  const reason = status ? `プロキシが HTTP ${status} を返しました` : cause;
  const advice = proxy && !isLoopback(hostname) ? `。${proxy} のプロキシの設定も確かめてください` : "";
  return { message: `${origin} と通信できません（${reason}）${advice}`, cause, retryable: true };
}
