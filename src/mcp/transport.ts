import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  ErrorCode,
  isJSONRPCRequest,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  type RequestId,
} from "@modelcontextprotocol/sdk/types.js";
import { LIMITS } from "../support/limits.ts";
import { inputLines, STDOUT, write } from "../support/stdio.ts";

const MOST_IN_FLIGHT = 64;

/**
 * Stdio for the SDK. Unlike the SDK's own, it stops reading while answers pile up, answers a malformed line with
 * a JSON-RPC error, and knows when everything that was asked has been answered.
 */
export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  private readonly inFlight = new Set<unknown>();
  private onAnswer?: () => void;

  async start(): Promise<void> {}

  async close(): Promise<void> {
    this.onclose?.();
  }

  async send(message: JSONRPCMessage): Promise<void> {
    write(STDOUT, `${JSON.stringify(message)}\n`);
    if ("id" in message && !("method" in message)) this.finishLoad(message.id);
  }

  /** Resolves when stdin has closed and every request has its answer. */
  async run(): Promise<void> {
    for await (const line of inputLines(LIMITS.messageCharacters)) {
      if (line === undefined) this.refuse(null, ErrorCode.InvalidRequest, "メッセージが大きすぎます");
      else if (line.trim()) this.receive(line);
      if (this.inFlight.size >= MOST_IN_FLIGHT) await this.nextAnswer();
    }
    while (this.inFlight.size > 0) await this.nextAnswer();
  }

  private receive(line: string): void {
    let json: unknown;
    try {
      json = JSON.parse(line);
    } catch {
      this.refuse(null, ErrorCode.ParseError, "JSON として読めません");
      return;
    }
    if (isJSONRPCRequest(json)) {
      this.inFlight.add(json.id);
      this.onmessage?.(json);
      return;
    }
    const { data: message } = JSONRPCMessageSchema.safeParse(json);
    if (!message) {
      const id = (json as { id?: unknown } | null)?.id;
      this.refuse(
        typeof id === "string" || typeof id === "number" ? id : null,
        ErrorCode.InvalidRequest,
        "JSON-RPC 2.0 のメッセージではありません",
      );
      return;
    }
    this.onmessage?.(message);
    // A cancelled request is never answered.
    if ("method" in message && message.method === "notifications/cancelled") this.finishLoad(message.params?.requestId);
  }

  private refuse(id: RequestId | null, code: ErrorCode, message: string): void {
    write(STDOUT, `${JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } })}\n`);
  }

  private finishLoad(id: unknown): void {
    this.inFlight.delete(id);
    this.onAnswer?.();
  }

  private nextAnswer(): Promise<void> {
    return new Promise((resolve) => {
      this.onAnswer = resolve;
    });
  }
}
