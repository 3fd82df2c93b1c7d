export type Pages = Map<string, string | Uint8Array>;

export interface SampleSite {
  url: string;
  stop(): Promise<void>;
}

/** Answers as the Agency's server does: validators on every page, and a redirect for a missing one. */
export function answerFrom(pages: Pages, request: Request): Response {
  const { pathname } = new URL(request.url);
  const page = pages.get(pathname);
  if (pathname === "/error/404.htm") return new Response(null, { status: 404 });
  if (page === undefined) return new Response(null, { status: 302, headers: { Location: "/error/404.htm" } });
  const type = pathname.endsWith(".png") ? "image/png" : "text/html";
  const headers = { ETag: `"${Bun.hash(page).toString(16)}"`, "Content-Type": type };
  return request.headers.get("If-None-Match") === headers.ETag
    ? new Response(null, { status: 304, headers })
    : new Response(page, { headers });
}

export function serveSample(pages: Pages): SampleSite {
  const server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: (request) => answerFrom(pages, request) });
  return { url: server.url.origin, stop: () => server.stop(true) };
}
