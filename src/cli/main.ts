import { withoutControls } from "../japanese/fold.ts";
import { Library, type LibraryOptions } from "../library/library.ts";
import { locateDb } from "../store/location.ts";
import { speakTo } from "../support/audience.ts";
import { STDOUT, write } from "../support/stdio.ts";
import { VERSION } from "../support/version.ts";
import { validate } from "../tools/definition/params.ts";
import { type Context, callTool, type ErrorResponse, errorResponse, type Outcome } from "../tools/definition/tool.ts";
import { type Command, GLOBAL_FLAGS } from "./command.ts";
import { shellNames } from "./names.ts";
import { log } from "./output/log.ts";
import { printErrorText, printJson } from "./output/print.ts";
import { terminalOf } from "./output/terminal.ts";
import { wantsText } from "./output/wants-text.ts";
import { parseCommandLine } from "./parse.ts";
import { usageError } from "./usage-error.ts";

const SUCCESS = 0;
const FAILURE = 1;
const BAD_USAGE = 2;
const UNCHECKED = 3;

type Show = (text: string) => Promise<void>;

const printPaged: Show = async (text) => (await import("./output/pager.ts")).printPaged(text);
const printWhole: Show = async (text) => write(STDOUT, text);

/** Runs one command line and returns its exit code. */
export async function main(argv: string[], embeddedSnapshot?: string, show = printPaged): Promise<number> {
  try {
    const { command, values } = await parseCommandLine(argv);
    if (command && !values.help) return await runCommand(command, values, embeddedSnapshot, show);
    if (values.version) return print(`houki-nta v${VERSION}\n`);
    const { commandHelp, generalHelp } = await import("./help.ts");
    await show(command ? commandHelp(command) : generalHelp());
    return SUCCESS;
  } catch (error) {
    // The command line never reached a tool. A person gets the message, and a script the JSON too.
    const response = errorResponse(error);
    printErrorText(response);
    const isScript = !terminalOf(STDOUT).isTty && argv[0] !== "serve" && !argv.includes("--text");
    if (isScript && response.code !== "INTERNAL_ERROR") printJson(response);
    return exitCodeOf(response);
  }
}

async function runCommand(
  command: Command,
  values: Record<string, unknown>,
  embeddedSnapshot: string | undefined,
  show: Show,
): Promise<number> {
  const { text, json, dbPath, baseUrl, batch, encoding, allowUnchecked, help: _, ...args } = values;
  const globals = validate(GLOBAL_FLAGS, { text, json, dbPath, baseUrl });
  const asText = !batch && command.name !== "serve" && wantsText(globals);
  // An error must not end up in the file that HTML is saved to.
  const isForPeople = asText || args.format === "html";
  speakTo(isForPeople ? shellNames(command) : undefined);
  const options: LibraryOptions = {
    location: locateDb(globals.dbPath),
    baseUrl: globals.baseUrl ?? (process.env.HOUKI_NTA_BASE_URL || undefined),
    embeddedSnapshot,
    warn: (message) => log("info", message),
  };
  const { tool } = command;
  const encodingName = typeof encoding === "string" ? encoding : undefined;
  const context: Context = {
    library: new Library(options),
    runCommandLine: (argv) => main(argv, undefined, printWhole),
  };
  if (batch) {
    if (args.keyword !== undefined || text)
      throw usageError(
        "--batch には、検索語も --text も付けられません",
        "検索語は標準入力から 1 行に 1 件ずつ渡します。",
      );
    validate(tool.params, { ...args, keyword: "-" });
    const { runBatch } = await import("./input/batch.ts");
    return (await runBatch(tool, args, encodingName, context)) ? SUCCESS : FAILURE;
  }
  if (tool.fileFills) {
    const { readDraft } = await import("./input/draft-file.ts");
    args[tool.fileFills] = await readDraft(args.file as string | undefined, encodingName);
    delete args.file;
  }
  const watcher = tool.reportsProgress ? (await import("./output/progress.ts")).watchDownload() : undefined;
  let hasFailed = false;
  const markFailed = (): void => {
    hasFailed = true;
  };
  const outcome = await callTool(tool, args, { ...context, observer: watcher?.observer, markFailed });
  watcher?.stop();
  const view = asText ? await viewOf(command, outcome, context.library) : undefined;
  context.library.close();
  // A download ends unattended, and must not wait for a key.
  if (view !== undefined) await (tool.reportsProgress ? printWhole : show)(view);
  else report(outcome, isForPeople);
  const code = outcome.isError ? exitCodeOf(outcome.value) : exitCodeOfAnswer(outcome.value);
  if (hasFailed && code === SUCCESS) return FAILURE;
  return code === UNCHECKED && allowUnchecked ? SUCCESS : code;
}

async function viewOf({ name }: Command, { isError, value }: Outcome, library: Library): Promise<string | undefined> {
  if (isError || typeof value === "number") return undefined;
  if (typeof value === "string") return `${withoutControls(value)}\n`;
  return (await import("./text/views.ts")).viewOf(name, value, library);
}

function report({ isError, value }: Outcome, asText: boolean): void {
  if (isError && asText) printErrorText(value);
  else if (typeof value === "string") print(`${withoutControls(value)}\n`);
  else if (typeof value !== "number") printJson(value);
}

function exitCodeOfAnswer(value: unknown): number {
  if (typeof value === "number") return value;
  const { ok, verdict } = value as { ok?: boolean; verdict?: string };
  if (verdict === "unchecked") return UNCHECKED;
  return ok === false ? FAILURE : SUCCESS;
}

function print(text: string): number {
  write(STDOUT, text);
  return SUCCESS;
}

function exitCodeOf({ code }: ErrorResponse): number {
  return code === "INVALID_ARGUMENT" ? BAD_USAGE : FAILURE;
}
