import { amendmentBetween, wordingHash } from "../../model/wording.ts";
import type { DocumentRecord } from "./format.ts";

type Event = DocumentRecord["events"][number];
type Observation = Required<Event> & { hash: string };

/**
 * One history from two DBs' observations of a document. Every wording that either saw is kept, at the time it was first
 * seen, and the one seen last is current.
 */
export function mergeRecords(ours: DocumentRecord, theirs: DocumentRecord): DocumentRecord {
  const own = observationsOf(ours);
  // Both have what came from an earlier snapshot.
  const isKnown = ({ at, hash }: Observation): boolean =>
    own.some((observation) => observation.at === at && observation.hash === hash);
  const observations = [
    ...own,
    ...observationsOf(theirs).filter((observation) => observation.change === "withdrawn" || !isKnown(observation)),
  ].sort((a, b) => (a.at < b.at ? -1 : Number(a.at > b.at)));
  const events: Observation[] = [];
  for (const observation of observations) {
    const last = events.at(-1);
    const wasGone = last?.change === "withdrawn";
    const isGone = observation.change === "withdrawn";
    if (!last) events.push(observation);
    // A withdrawal says nothing new of the wording.
    else if (isGone !== wasGone)
      events.push(
        isGone ? { ...last, at: observation.at, change: "withdrawn" } : { ...observation, change: "restored" },
      );
    else if (!isGone && observation.hash !== last.hash)
      events.push({ ...observation, change: amendmentBetween(last.content, observation.content) });
  }
  const newer = theirs.fetchedAt > ours.fetchedAt ? theirs : ours;
  const current = events.at(-1) as Observation;
  const currentSince = events.findLastIndex(({ hash }) => hash !== current.hash) + 1;
  return {
    ...newer,
    // A page is found dead after it was last fetched.
    missing: theirs.fetchedAt === ours.fetchedAt && theirs.missing ? 1 : newer.missing,
    content: wordingHash(newer.content) === current.hash ? newer.content : current.content,
    events: events.map(({ at, change, content }, index) => ({
      at,
      change,
      content: index < currentSince ? content : undefined,
    })),
  };
}

/** The events, and the last time that the current wording was confirmed, which a withdrawal may follow. */
function observationsOf({ events, content, fetchedAt }: DocumentRecord): Observation[] {
  const confirmed: Event[] = events.some(({ at }) => at === fetchedAt) ? [] : [{ at: fetchedAt, change: "first" }];
  return [...events, ...confirmed].map((event) => ({
    ...event,
    content: event.content ?? content,
    hash: wordingHash(event.content ?? content),
  }));
}
