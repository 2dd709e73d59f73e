import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { asNumber, asObject, asString, parseJson } from "../../system/json";
import { t } from "../../text/l10n";
import { accepted, postJson, request, ServerError } from "./http";

// The part of ntfy's HTTP interface that we use.

export interface Outgoing {
  title: string;
  message: string;
  /** From 1, which is silent, to 5. */
  priority?: number;
  actions?: object[];
}

export interface Incoming {
  id: string;
  topic: string;
  title: string | undefined;
  message: string;
}

/** ntfy takes 4096 bytes, and the push services behind it 4000 with the title and the buttons. */
const MAX_BYTES = 2500;

function withinLimit(text: string): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_BYTES));
  return read < text.length ? `${text.slice(0, read)}…` : text;
}

export class Topic {
  readonly server: string;
  readonly name: string;
  readonly authorization: Record<string, string>;

  constructor(url: string, token?: string) {
    const whole = url.replace(/\/$/, "");
    this.server = whole.slice(0, whole.lastIndexOf("/"));
    this.name = whole.slice(this.server.length + 1);
    this.authorization = token === undefined ? {} : { Authorization: `Bearer ${token}` };
  }

  get hasToken(): boolean {
    return "Authorization" in this.authorization;
  }

  /** Resolves to the time at which the server took the message, in seconds. */
  async publish({ message, ...rest }: Outgoing): Promise<number> {
    const body = { topic: this.name, message: withinLimit(message), ...rest };
    const response = await postJson(`${this.server}/`, body, this.authorization);
    const time = asNumber(asObject(parseJson(await response.text()))?.time);
    if (time === undefined)
      throw new ServerError(t("{host} is not an ntfy server", { host: new URL(this.server).host }), false);
    return time;
  }

  /** Whether the server refuses this to someone without a token. Anything short of a refusal counts as open. */
  async isClosedToStrangers(access: "read" | "write", name = this.name): Promise<boolean> {
    // The server checks access before it reads the priority, so this writes nothing even where it is allowed.
    const response = await (access === "read"
      ? request(`${this.server}/${name}/auth`, {})
      : request(`${this.server}/${name}`, { method: "POST", headers: { Priority: "none" } }));
    await response.body?.cancel();
    if (response.status === 429)
      throw new ServerError(`${new URL(this.server).host} answered 429 (too many requests)`, true);
    return response.status === 401 || response.status === 403;
  }

  /** Connects to these topics of the server. The messages are those since a time in seconds, and then each new one. */
  async subscribe(names: string[], since: number, signal: AbortSignal): Promise<AsyncIterable<Incoming>> {
    const url = `${this.server}/${names.join(",")}/json?since=${since}`;
    const { body } = await accepted(url, { headers: this.authorization, signal });
    return messagesIn(Readable.fromWeb(body as ReadableStream));
  }
}

async function* messagesIn(input: Readable): AsyncIterable<Incoming> {
  for await (const line of createInterface({ input })) {
    const fields = asObject(parseJson(line));
    if (fields?.event !== "message") continue;
    const [id = "", topic = "", title, message = ""] = [fields.id, fields.topic, fields.title, fields.message].map(
      asString,
    );
    yield { id, topic, title, message };
  }
}
