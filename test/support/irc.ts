import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { until } from "./wait";

/** As much of an IRC server on loopback as Hermes' gateway needs to take private messages and answer them. */
export class ChatServer {
  /** What the bot has said, as `{ to, text }`. */
  said = [];
  private socket;
  private hasJoined = false;
  private server = createServer((socket) => {
    this.socket = socket.on("error", () => {});
    createInterface({ input: socket }).on("line", (line) => this.hear(line));
  });

  /** Returns the variables that point the gateway here. */
  async start(allowed) {
    await new Promise((listening) => this.server.listen(0, "127.0.0.1", listening));
    const where = { IRC_SERVER: "127.0.0.1", IRC_PORT: String(this.server.address().port), IRC_USE_TLS: "false" };
    return { ...where, IRC_NICKNAME: "bot", IRC_CHANNEL: "#work", IRC_ALLOWED_USERS: allowed.join() };
  }

  async send(from, text) {
    await until("the gateway to join", () => this.hasJoined);
    this.socket.write(`:${from}!${from}@localhost PRIVMSG bot :${text}\r\n`);
  }

  textFor(user) {
    return this.said.flatMap(({ to, text }) => (to === user ? [text] : [])).join("\n");
  }

  stop() {
    this.socket?.destroy();
    this.server.close();
  }

  private hear(line) {
    if (line.startsWith("USER ")) this.socket.write(":localhost 001 bot :Welcome\r\n");
    if (line.startsWith("JOIN ")) this.hasJoined = true;
    const [, to, text] = /^PRIVMSG (\S+) :(.*)/.exec(line) ?? [];
    if (to) this.said.push({ to, text });
  }
}
