import { createServer } from "node:http";

/** A subagent's task starts with this, and is then served from the `subagent` script. */
export const SUBAGENT_MARK = "DELEGATED:";

/**
 * A model on loopback that plays a script, whatever it is told. A turn of the script is a shell command, a call
 * `{ tool, input }`, a list of those for parallel calls, `{ say }` for a final answer, or `{ refuse }` with the error
 * of a vendor whose limit is reached.
 *
 * A dialect speaks one vendor's API: `isAgentTurn(body, url)`, `conversation(body)`, `shell(command, body)` and
 * `respond(response, { body, url, id, calls, text })`.
 */
export class ScriptedModel {
  /** The requests of the agent's loop, as `{ lane, body, text }`. Titles and summaries are left out. */
  requests = [];
  url;
  /** The headers of the next responses, such as those that tell of a subscription. */
  headers = {};
  /** The other requests, and what they are all answered. */
  asides = [];
  asideReply = "Summary.";
  /** How many responses it has given, to requests of every kind. */
  billed = 0;
  private served = 0;
  private server = createServer((request, response) => {
    const chunks = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => this.answer(request.url, Buffer.concat(chunks).toString(), response));
  });

  constructor(
    private dialect,
    public main,
    public subagent = [],
  ) {}

  async start() {
    await new Promise((listening) => this.server.listen(0, "127.0.0.1", listening));
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }

  /** How often a text stands in each request. */
  occurrences(text) {
    return this.requests.map((request) => request.text.split(text).length - 1);
  }

  private answer(url, raw, response) {
    const body = raw.startsWith("{") ? JSON.parse(raw) : undefined;
    if (!body || !(body.model || url.includes("models/"))) return response.writeHead(404).end("{}");
    const id = `r${++this.served}`;
    if (!/count_?tokens/i.test(url)) this.billed++;
    if (!this.dialect.isAgentTurn(body, url)) {
      this.asides.push(body);
      return this.dialect.respond(response, { body, url, id, calls: [], text: this.asideReply });
    }
    const asked = this.dialect.conversation(body).filter(({ role }) => role === "user");
    // OpenClaw puts a heading before the task, and OpenCode 2 a sentence.
    const lane = new RegExp(String.raw`(?:"|Task\]\\n\\n|another session\.\\n)${SUBAGENT_MARK}`).test(
      JSON.stringify(asked),
    )
      ? "subagent"
      : "main";
    this.requests.push({ lane, body, text: JSON.stringify(body) });
    const turn = this[lane].shift() ?? { say: "Done." };
    for (const [name, value] of Object.entries(this.headers)) response.setHeader(name, value);
    if (turn.refuse)
      return response
        .writeHead(429, { "content-type": "application/json" })
        .end(JSON.stringify({ error: turn.refuse }));
    const calls = turn.say
      ? []
      : [turn].flat().map((call) => (typeof call === "string" ? this.dialect.shell(call, body) : call));
    this.dialect.respond(response, { body, url, id, calls, text: turn.say });
  }
}

export function sendJson(response, value) {
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value));
}

export function sendEvents(response, events) {
  const frame = (event) =>
    `${event.type ? `event: ${event.type}\n` : ""}data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`;
  response.writeHead(200, { "content-type": "text/event-stream" }).end(events.map(frame).join(""));
}
