import { addStatute, statutePages } from "../../src/demo/statutes.ts";
import { afterDownload, sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";

export const CORPORATION_TAX = "340AC0000000034";
export const OFFLINE = { env: { HOUKI_NTA_EGOV_URL: "http://127.0.0.1:9" } };

/** A user, and a stand-in for the service with the sample statutes. `publish` replaces one's revisions. */
export function lawUser({ nta, today } = {}) {
  const service = sampleSite(statutePages(today));
  const user = workspace({ site: nta, env: { HOUKI_NTA_EGOV_URL: service.url } });
  return {
    ...user,
    service,
    get: (citation, ...flags) => user.json(["get", citation, ...flags]),
    publish: (revisions, day = "2026-01-01") => addStatute(service.pages, CORPORATION_TAX, "法人税法", revisions, day),
    xmlRequests: () => service.requests.splice(0).filter((path) => path.includes("law_file")),
  };
}

export function loadedLawUser(options) {
  const user = lawUser(options);
  return afterDownload(user, user.service, options?.nta ? "download" : "download law");
}
