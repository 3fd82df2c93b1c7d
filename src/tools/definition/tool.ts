import type { ClientOptions } from "../../crawl/http/client.ts";
import type { CrawlOptions } from "../../crawl/site-crawl.ts";
import type { Library } from "../../library/library.ts";
import { causeOf, NtaError } from "../../support/errors.ts";
import { type ArgsOf, type Params, validate } from "./params.ts";

/** An image that goes with an answer, and the words that say which it is. */
export interface Picture {
  label: string;
  body: Uint8Array;
  contentType: string;
}

export interface Context {
  library: Library;
  /** Over MCP, long answers come a page at a time even when no page is asked for. */
  paged?: boolean;
  /** Over MCP, a tool adds here the images that go with its answer. */
  pictures?: Picture[];
  /** Tells the shell that an answer which is plain text reports a failure. JSON says so with `ok: false`. */
  markFailed?(): void;
  /** In the shell, runs another command and gives its exit code. */
  runCommandLine?(argv: string[]): Promise<number>;
  /** Who watches a download. */
  observer?: Pick<CrawlOptions, "onProgress" | "signal"> & Pick<ClientOptions, "onWait">;
}

/** One operation. Its definition yields the argument type, the JSON Schema, the validation and the command. */
export interface Tool<P extends Params = Params, Result = unknown> {
  name: string;
  /**
   * The command's words, then the parameters that its operands fill: `get tsutatsu <name> <clause…>`. With `…`, the
   * last takes all the words that are left. Operands that are joined by `/` may be typed as one word.
   */
  usage: string;
  /** Command lines for the help, without `houki-nta`. */
  examples: string[];
  /** Where `--help` lists the command: finding and reading, checking, or loading. Without one it comes last. */
  group?: "read" | "check" | "load";
  /** Not served over MCP. */
  isShellOnly?: boolean;
  /** The parameter that the shell fills with the text of the `<file>` operand, or of stdin. */
  fileFills?: string;
  /** Runs for minutes, and tells `Context.observer` how far it is. */
  reportsProgress?: boolean;
  title: string;
  description: string;
  /** For `--help`, where the description, which models read, would not do for people. */
  help?: string;
  params: P;
  /** `live` may fetch a page that the DB lacks; `saves` may write files for the caller; `loads` fills the DB. */
  reach?: "live" | "saves" | "loads";
  run(args: ArgsOf<P>, context: Context): Result | Promise<Result>;
}

export type ResultOf<T extends Tool> = Exclude<Awaited<ReturnType<T["run"]>>, string>;

export type Outcome = { isError: false; value: unknown } | { isError: true; value: ErrorResponse };

export interface ErrorResponse {
  error: string;
  code: string;
  hint?: string;
  [field: string]: unknown;
}

export function defineTool<const P extends Params, Result>(tool: Tool<P, Result>): Tool<P, Result> {
  return tool;
}

/** Validates and runs. Whatever goes wrong comes back as the contract's error response. */
export async function callTool(tool: Tool, input: Record<string, unknown>, context: Context): Promise<Outcome> {
  try {
    return { isError: false, value: await tool.run(validate(tool.params, input), context) };
  } catch (error) {
    return { isError: true, value: errorResponse(context.library.explained(error), tool.name) };
  }
}

export function errorResponse(error: unknown, tool?: string): ErrorResponse {
  if (error instanceof NtaError) return { error: error.message, code: error.code, ...error.fields, tool };
  const cause = causeOf(error);
  return {
    error: `予期しないエラーが起きました（${cause}）`,
    code: "INTERNAL_ERROR",
    retryable: false,
    detail: { cause },
    tool,
  };
}
