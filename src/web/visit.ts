import type { Library } from "../library/library.ts";
import type { Fill } from "../render/html/markup.ts";
import { NtaError } from "../support/errors.ts";
import { validate } from "../tools/definition/params.ts";
import type { ResultOf, Tool } from "../tools/definition/tool.ts";

/** A request for a page. `name` is what follows the route: a citation or a place. */
export interface Visit {
  library: Library;
  name: string;
  fields: Fields;
}

export interface Page {
  title: string;
  main: Fill;
  /** What stands in the search box. A page with a search form of its own has none. */
  keyword?: string | null;
  status?: number;
}

/** What a form or a query holds. A field that is left blank is not given. */
export class Fields {
  constructor(private readonly values: { getAll(name: string): unknown[] }) {}

  get(name: string): string | undefined {
    const given = this.values.getAll(name).filter((value) => typeof value === "string" && value.trim());
    return given.length > 0 ? given.join() : undefined;
  }

  /** What is no number goes on as it is, for the operation to refuse. */
  number(name: string): number | undefined {
    const value = this.get(name);
    return value === undefined ? undefined : Number(value);
  }
}

/** Runs an operation as the shell and MCP do. */
export async function ask<T extends Tool>(
  tool: T,
  input: Record<string, unknown>,
  library: Library,
): Promise<ResultOf<T>> {
  return (await tool.run(validate(tool.params, input), { library })) as ResultOf<T>;
}

/** For what a page can do without. */
export function unlessRefused<Result>(answer: Promise<Result>): Promise<Result | undefined> {
  return answer.catch((error: unknown) => {
    if (error instanceof NtaError) return undefined;
    throw error;
  });
}
