import { samplePages } from "../../src/demo/pages.ts";
import { statutePages } from "../../src/demo/statutes.ts";
import { afterDownload, sampleSite } from "../support/sample.ts";
import { onCleanUp, workspace } from "../support/workspace.ts";

/** A user who has downloaded every kind from one sample site, which `amend` may change first. */
export function userOfEverything(amend = (_site) => {}) {
  const site = sampleSite(new Map([...samplePages(), ...statutePages()]));
  amend(site);
  const user = workspace({ site, env: { HOUKI_NTA_EGOV_URL: site.url, HOUKI_NTA_KFS_URL: site.url } });
  return afterDownload({ ...user, site }, site);
}

/** The executable's reader, on a user's DB. */
export async function readerOf(user) {
  const child = user.spawn("web --port 0");
  onCleanUp(() => child.kill());
  const stdout = child.stdout.getReader();
  const printed = new TextDecoder().decode((await stdout.read()).value);
  const url = printed.trim();
  async function open(path, options) {
    const response = await fetch(new URL(path, url), options);
    return { status: response.status, headers: response.headers, ...pageOf(await response.text()) };
  }
  function check(text, fields = {}) {
    const body = new FormData();
    for (const [name, value] of Object.entries({ text, ...fields })) body.set(name, value);
    return open("/verify", { method: "POST", body });
  }
  return { url, printed, child, stdout, open, check };
}

const ENTITIES = { lt: "<", gt: ">", quot: '"', "#x27": "'", amp: "&" };
const decoded = (text) => text.replace(/&(lt|gt|quot|#x27|amp);/g, (_, name) => ENTITIES[name]);

/** `all` gives the elements that a selector matches, each as its attributes with its `text`. */
export function pageOf(html) {
  function all(selector) {
    const found = [];
    new HTMLRewriter()
      .on(selector, {
        element: (element) => void found.push({ ...Object.fromEntries(element.attributes), text: "" }),
        text(chunk) {
          found.at(-1).text += chunk.text;
        },
      })
      .transform(html);
    return found.map((each) => Object.fromEntries(Object.entries(each).map(([name, value]) => [name, decoded(value)])));
  }
  return {
    html,
    all,
    texts: (selector) => all(selector).map(({ text }) => text.trim()),
    links: (selector) => all(`${selector} a`).map(({ text, href }) => [text.trim(), decodeURI(href)]),
  };
}
