import { expect } from "bun:test";
import { ISO_TIME } from "./checks.ts";
import { bareUser, plainUser, userWithout } from "./fixtures.ts";

// The reasons for finding nothing, which the five searches of documents give alike.

export async function expectNothingLoaded(tool, kind, args = { keyword: "見本" }) {
  for (const { call } of [await bareUser(), await userWithout(kind)]) {
    const response = await call(tool, args);
    expect(response).toMatchObject({ code: "DOC_NOT_FOUND", tool });
    expect(response.error).toContain("「該当なし」という結果ではありません");
    expect(response.hint).toStartWith("ローカル DB（~/nta.db）");
    expect(response.next_actions[0].action).toBe("cli_bulk_download");
    expect(response.next_actions[0].example.command).toEndWith(`houki-nta download ${kind}`);
    for (const key of ["results", "available_doc_ids", "legal_status"]) expect(response).not.toHaveProperty(key);
  }
}

/** An empty success, whose hint is returned with the rest. */
export async function emptyResult(tool, args, user = plainUser()) {
  const response = await (await user).call(tool, args);
  expect(response).toMatchObject({
    results: [],
    keyword: args.keyword,
    freshness: { oldest_fetched_at: ISO_TIME, staleness: "fresh" },
    legal_status: { binds_citizens: false, binds_courts: false },
  });
  expect(response).not.toHaveProperty("next_actions");
  return response;
}
