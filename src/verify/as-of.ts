import { citationOf } from "../citations/keys.ts";
import type { StatuteReference } from "../citations/statutes.ts";
import type { Library } from "../library/library.ts";
import type { OpenedDocument } from "../library/opened.ts";
import { describe } from "../library/statutes/match.ts";
import { obtainStatute } from "../library/statutes/open.ts";
import { verdictOnProvision } from "../library/statutes/verdict.ts";
import { NtaError } from "../support/errors.ts";
import { LIMITS } from "../support/limits.ts";
import { type Judged, keyOfTarget, type Prejudged } from "./authorities.ts";
import type { Mention } from "./mentions.ts";
import { CitedText } from "./texts.ts";

/** The verdicts on a draft's statutes as they stood on a day. Revisions that the DB lacks are fetched. */
export async function statutesAsOf(library: Library, mentions: Mention[], day: string): Promise<Prejudged> {
  const judged: Prejudged = new Map();
  const articles = new Map<string, Promise<OpenedDocument>>();
  for (const { target } of mentions) {
    if (target.type !== "statute" || judged.has(keyOfTarget(target))) continue;
    const { reference } = target;
    const article = { ...reference, labels: reference.division === "main" ? [] : reference.labels };
    const opening = articles.getOrInsertComputed(JSON.stringify(article), async () => {
      if (articles.size < LIMITS.draftArticlesAsOf) return obtainStatute(library, article, { mayFetch: true, day });
      throw new NtaError("OUT_OF_SCOPE", `日付を指定して確かめられる条は ${LIMITS.draftArticlesAsOf} までです`);
    });
    judged.set(
      keyOfTarget(target),
      await opening.then(
        (opened) => onOpened(reference, opened),
        (error) => onFailure(reference, error),
      ),
    );
  }
  return judged;
}

function onOpened(reference: StatuteReference, opened: OpenedDocument): Judged {
  const verdict = verdictOnProvision(reference, { ...opened, content: { ...opened.content, coming: undefined } });
  return { verdict, texts: [new CitedText(citationOf(opened), opened, () => opened.content)] };
}

function onFailure(reference: StatuteReference, error: unknown): Judged {
  if (!(error instanceof NtaError) || (error.code === "INVALID_ARGUMENT" && !error.fields.candidates)) throw error;
  const isAbsent =
    error.code === "ARTICLE_NOT_FOUND" && reference.division === "main" && error.fields.status !== "unknown";
  return {
    verdict: { citation: describe(reference), status: isAbsent ? "not_found" : "not_loaded", note: error.message },
    texts: [],
  };
}
