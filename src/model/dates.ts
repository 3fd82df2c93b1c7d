import { firstDateIn } from "../japanese/dates.ts";
import type { Content } from "./document.ts";

/** The day on which a text was issued, and the day that it says it is right as of. */
export function datesOf({ issuedAt, asOf = "" }: Content): Record<"issuedAt" | "basisDate", string | null> {
  return { issuedAt: issuedAt ?? null, basisDate: firstDateIn(asOf) ?? null };
}
