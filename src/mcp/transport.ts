import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  CallToolRequestSchema,
  ErrorCode,
  InitializeRequestSchema,
  isJSONRPCRequest,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { LIMITS } from "../support/limits.ts";
import { inputLines, STDOUT, write } from "../support/stdio.ts";

const MOST_IN_FLIGHT = 64;
/** The one revision of the protocol that has batches. */
const REVISION_WITH_BATCHES = "2025-03-26";
/** The SDK would report bad parameters as an internal error. */
const REQUEST_SCHEMAS = [CallToolRequestSchema, InitializeRequestSchema, ListToolsRequestSchema];

/** Takes the answer to a message, or nothing where none is due. */
type Reply = (answer?: object) => void;

/**
 * Stdio for the SDK. Unlike the SDK's own, it stops reading while answers pile up, answers a malformed line with
 * a JSON-RPC error, takes batches, and knows when everything that was asked has been answered.
 */
export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  private readonly inFlight: { id: unknown; reply: Reply }[] = [];
  private onAnswer?: () => void;
  private takesBatches = false;

  async start(): Promise<void> {}

  async close(): Promise<void> {
    this.onclose?.();
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ("method" in message) print(message);
    else this.finish(message.id, message);
  }

  /** Resolves when stdin has closed and every request has its answer. */
  async run(): Promise<void> {
    for await (const line of inputLines(LIMITS.messageCharacters)) {
      if (line === undefined) print(refusal(null, ErrorCode.InvalidRequest, "メッセージが大きすぎます"));
      else if (line.trim()) this.receiveLine(line);
      while (this.inFlight.length >= MOST_IN_FLIGHT) await this.nextAnswer();
    }
    while (this.inFlight.length > 0) await this.nextAnswer();
  }

  private receiveLine(line: string): void {
    let json: unknown;
    try {
      json = JSON.parse(line);
    } catch {
      print(refusal(null, ErrorCode.ParseError, "JSON として読めません"));
      return;
    }
    if (this.takesBatches && Array.isArray(json) && json.length > 0) this.receiveBatch(json);
    else this.receive(json, print);
  }

  /** A batch is answered by one array, when its last request is. */
  private receiveBatch(messages: unknown[]): void {
    if (messages.length > LIMITS.batchMessages) {
      print(refusal(null, ErrorCode.InvalidRequest, `バッチは ${LIMITS.batchMessages} 件までです`));
      return;
    }
    const answers: object[] = [];
    let open = messages.length;
    const reply: Reply = (answer) => {
      if (answer) answers.push(answer);
      if (--open === 0 && answers.length > 0) print(answers);
    };
    for (const message of messages) this.receive(message, reply);
  }

  private receive(json: unknown, reply: Reply): void {
    if (isJSONRPCRequest(json)) {
      const schema = REQUEST_SCHEMAS.find(({ shape }) => shape.method.value === json.method);
      const faults = schema?.safeParse(json).error?.issues.map(({ path }) => path.join("."));
      if (faults) reply(refusal(json.id, ErrorCode.InvalidParams, `${faults.join("、")} の形が正しくありません`));
      else {
        if (json.method === "initialize") this.takesBatches = json.params?.protocolVersion === REVISION_WITH_BATCHES;
        this.inFlight.push({ id: json.id, reply });
        this.onmessage?.(json);
      }
      return;
    }
    const { data: message } = JSONRPCMessageSchema.safeParse(json);
    const id = (json as { id?: unknown } | null)?.id;
    reply(message ? undefined : refusal(id, ErrorCode.InvalidRequest, "JSON-RPC 2.0 のメッセージではありません"));
    if (!message) return;
    this.onmessage?.(message);
    // A cancelled request is never answered.
    if ("method" in message && message.method === "notifications/cancelled") this.finish(message.params?.requestId);
  }

  private finish(id: unknown, answer?: object): void {
    const at = this.inFlight.findIndex((request) => request.id === id);
    if (at >= 0) this.inFlight.splice(at, 1)[0]?.reply(answer);
    this.onAnswer?.();
  }

  private nextAnswer(): Promise<void> {
    return new Promise((resolve) => {
      this.onAnswer = resolve;
    });
  }
}

function refusal(id: unknown, code: ErrorCode, message: string): object {
  return { jsonrpc: "2.0", id: typeof id === "string" || typeof id === "number" ? id : null, error: { code, message } };
}

function print(message?: object): void {
  if (message) write(STDOUT, `${JSON.stringify(message)}\n`);
}
