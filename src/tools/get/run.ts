import { NtaError, refusal } from "../../support/errors.ts";
import type { Context } from "../definition/tool.ts";
import type { GetArgs } from "../get.ts";
import { type Answer, answerOf } from "./answer.ts";
import { openCited } from "./open.ts";
import type { Several } from "./several.ts";

// A list, a range, a heading or a title has one of these. The usual citation has none, and loads no code for them.
const MAY_BE_MORE = /[\s、,，;；・･~～〜ぁ-ねは-ん編章節款]|目$|関係|通.*法第/;
const NAME_AND_ID = /^[^\d\s、,，０-９ぁ-ん]+ (?:\d[\dの-]*|[\w.-]*\/[\w/.-]*)$/;

export async function get(args: GetArgs, context: Context): Promise<Answer | Several | string> {
  const { citation, asOf } = args;
  const { library } = context;
  const isPlain = typeof citation === "string" && (!MAY_BE_MORE.test(citation) || NAME_AND_ID.test(citation));
  const plain = isPlain ? await openCited(library, citation, asOf).catch(refusal) : undefined;
  if (plain && !(plain instanceof NtaError)) return answerOf(plain, args, context);
  const { gather } = await import("./gather.ts");
  const found = await gather(library, citation, asOf, plain);
  if ("opened" in found) return answerOf(found, args, context);
  return (await import("./several.ts")).answerOfSeveral(found, args, context);
}
