// The replica with ten times the documents, in a process of its own. Each document appears again under nine other
// numbers and addresses, with the same text. Takes the replica's address, and prints its own.
import { decodeBuffer } from "encoding-sniffer";
import { resolveLink } from "../../src/model/links.ts";
import { COLLECTIONS } from "../../src/sources/index.ts";
import { NTA } from "../../src/sources/nta/site.ts";

const [replica] = process.argv.slice(2);
const COPIES = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const pages = new Map();

async function original(path) {
  if (!pages.has(path)) {
    const response = await fetch(replica + path, { redirect: "manual" });
    const html = response.ok ? decodeBuffer(Buffer.from(await response.bytes())) : undefined;
    pages.set(path, html?.replace(/shift_jis/i, "utf-8"));
  }
  return pages.get(path);
}

// The copy's number goes where each kind takes its ids from. It is read back from the same place.
const copyPath = (path, copy) => path.replace(/\.htm$/, `-9${copy}.htm`);
const COPY = /-9(\d)\.htm$/;

function withCopies(html, path, source) {
  const links = [...html.replace(/<!--.*?-->/gs, "").matchAll(/<a href="([^"#]+)/g)].map(
    ([, href]) => resolveLink(href, { site: NTA, origin: NTA.origin, path }) ?? "",
  );
  const listed = [...new Set(links)].filter(
    (link) =>
      source.lists(link) && !source.indexes.includes(link) && !source.subindexes?.test(link) && link.endsWith(".htm"),
  );
  const more = COPIES.flatMap((copy) => listed.map((link) => `<p><a href="${copyPath(link, copy)}">写し</a></p>`));
  return html.replace(
    /(id="bodyArea"[^>]*>)(.*)(<p class="page-top-link")/s,
    (_, open, body, end) => open + body + more.join("\n") + end,
  );
}

// A leading digit turns 36-30 into 1036-30, and likewise the article that restarting numbers stand under.
function renumbered(html, copy) {
  const shift = (digits) => copy * 1000 + Number(digits.normalize("NFKC"));
  return /条関係[^<]*<\/h1>/.test(html) && /<strong>1　/.test(html)
    ? html.replace(/(<h1>第)(\d+)/g, (_, before, digits) => before + shift(digits))
    : html.replace(
        /(<p[^>]*><(?:strong|span class="bold")>第?)([\d０-９]+)/g,
        (_, before, digits) => before + shift(digits),
      );
}

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  async fetch(request) {
    const { pathname } = new URL(request.url);
    const copy = Number(COPY.exec(pathname)?.[1] ?? 0);
    let html = await original(pathname.replace(COPY, ".htm"));
    if (html === undefined) return new Response(null, { status: 404 });
    if (request.headers.has("If-None-Match")) return new Response(null, { status: 304 });
    const source = COLLECTIONS.find(
      ({ lists, indexes, subindexes }) => lists && (indexes.includes(pathname) || subindexes?.test(pathname)),
    );
    if (source) html = withCopies(html, pathname, source);
    if (copy) html = renumbered(html, copy);
    return new Response(html, { headers: { ETag: '"1"' } });
  },
});
console.log(server.url.origin);
