import { copyFileSync } from "node:fs";
import { samplePages } from "../../src/demo/pages.ts";
import { answerFrom } from "../../src/demo/server.ts";
import { onCleanUp, workspace } from "./workspace.ts";

/**
 * The sample site on loopback. Change `pages` to amend it, read `requests` for the paths asked for, and set
 * `intercept(path, request)` to answer a request in its place.
 */
export function sampleSite(pages = samplePages()) {
  const site = {
    pages,
    requests: [],
    intercept: undefined,
    /** Replaces text on a page, and fails if it is not there. */
    edit(path, from, to) {
      const edited = pages.get(path).replace(from, to);
      if (edited === pages.get(path)) throw new Error(`${from} is not on ${path}`);
      pages.set(path, edited);
    },
  };
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    async fetch(request) {
      const path = new URL(request.url).pathname;
      site.requests.push(path);
      return (await site.intercept?.(path, request)) ?? answerFrom(pages, request);
    },
  });
  onCleanUp(() => server.stop(true));
  return Object.assign(site, { url: server.url.origin, stop: () => server.stop(true) });
}

/** Runs a download that a test takes for granted, and forgets the requests that it made of `site`. */
export async function afterDownload(user, site, words = "download") {
  const { code, stdout } = await user.run(words);
  if (code !== 0) throw new Error(stdout);
  site.requests.length = 0;
  return user;
}

/** A user who has downloaded a site, by default all of a new sample site. */
export function loadedWorkspace(site = sampleSite(), words = "download") {
  return afterDownload({ ...workspace({ site }), site }, site, words);
}

/** Another user, with a copy of the DB and the same site. */
export function copyOf({ db, site }) {
  const user = workspace({ site });
  copyFileSync(db, user.db);
  return { ...user, site };
}
