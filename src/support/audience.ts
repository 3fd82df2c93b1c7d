import { servedName } from "./call.ts";

// A message is worded for who reads it. JSON is the same in the shell and over MCP, and names tools, arguments and
// fields. Text for people names commands and flags. A constant is made before the reader is known, so it cannot use these.

/** What the shell calls the things that JSON names. */
export interface ShellNames {
  command(tool: string): string;
  argument(param: string): string;
}

let shell: ShellNames | undefined;

/** Words the messages from now on for people or, without names, for programs. */
export function speakTo(people: ShellNames | undefined): void {
  shell = people;
}

export function isForPeople(): boolean {
  return shell !== undefined;
}

export function worded(wordings: { programs: string; people: string }): string {
  return shell ? wordings.people : wordings.programs;
}

/** `nta_search_qa`, or `houki-nta search qa`. */
export function toolName(tool: string): string {
  return shell?.command(tool) ?? servedName(tool);
}

/** `hasPdf`, or `--has-pdf`. */
export function argumentName(param: string): string {
  return shell?.argument(param) ?? param;
}
