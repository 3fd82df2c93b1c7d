import robotsParser from "robots-parser";
import { NtaError } from "../../support/errors.ts";
import { ROBOT_NAME, type SiteClient } from "./client.ts";

/** Reads robots.txt, slows the site down to its crawl delay, and returns whether a path may be requested. */
export async function readRobots(site: SiteClient): Promise<(path: string) => boolean> {
  const answer = await site.get("/robots.txt").catch((error: unknown) => {
    // RFC 9309: a 4xx means that there are no rules, and a server that cannot answer allows nothing.
    if (error instanceof NtaError && !error.fields.retryable) return undefined;
    throw error;
  });
  if (answer?.status !== "ok") return () => true;
  const robots = robotsParser(`${site.origin}/robots.txt`, new TextDecoder().decode(answer.body));
  site.pace.slowDownTo(robots.getCrawlDelay(ROBOT_NAME) ?? 0);
  return (path) => robots.isDisallowed(site.origin + path, ROBOT_NAME) !== true;
}
