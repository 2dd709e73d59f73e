import { once } from "node:events";
import { createServer } from "node:net";
import { until } from "./wait";

const { TEST_NTFY } = process.env;
export const hasNtfy = Boolean(TEST_NTFY);

/** The real ntfy server on loopback, and what a phone does with it. */
export class Ntfy {
  url;
  token;
  running;

  constructor(public sandbox) {}

  /** With `strangers`, the server has a user with a token, and that is all the access that others have. */
  async start(strangers?) {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const address = `127.0.0.1:${probe.address().port}`;
    await once(probe.close(), "close");
    this.url = `http://${address}`;
    const file = (name) => `${this.sandbox.dir}/ntfy-${name}`;
    const access = strangers ? `auth-file: ${file("users.db")}\nauth-default-access: ${strangers}\n` : "";
    this.config = this.sandbox.write(
      file("server.yml"),
      `listen-http: ${address}\ncache-file: ${file("cache.db")}\n${access}`,
    );
    await this.serve();
    if (strangers) {
      this.admin("user", "add", "--role=admin", "me");
      [this.token] = /tk_\w+/.exec(this.admin("token", "add", "me"));
    }
    return this;
  }

  async serve() {
    this.running = this.sandbox.start(TEST_NTFY, ["serve", "--config", this.config]);
    await until("ntfy to start", async () => (await fetch(`${this.url}/v1/health`)).ok);
  }

  async stop() {
    this.running.kill();
    await this.running.done;
  }

  admin(command, ...args) {
    const { stdout, stderr } = this.sandbox.run(TEST_NTFY, [command, "--config", this.config, ...args], {
      env: { NTFY_PASSWORD: "a-dummy" },
    });
    return stdout + stderr;
  }

  get headers() {
    return this.token ? { Authorization: `Bearer ${this.token}` } : {};
  }

  /** Follows a topic as the app does, over one connection. The list grows as messages come. */
  async subscribe(topic) {
    const messages = [];
    const { body } = await fetch(`${topic}/json?since=all`, { headers: this.headers });
    const read = async () => {
      let rest = "";
      for await (const text of body.pipeThrough(new TextDecoderStream())) {
        const lines = (rest + text).split("\n");
        rest = lines.pop();
        messages.push(...lines.map((line) => JSON.parse(line)).filter(({ event }) => event === "message"));
      }
    };
    // The connection ends with the server.
    read().catch(() => {});
    return Object.assign(messages, {
      matching: (pattern) =>
        until(`a message with ${pattern}`, () => messages.find(({ message }) => pattern.test(message))),
    });
  }

  /** The app sends what the button holds, and nothing of its own. */
  async press({ actions }, label) {
    const { url, method, headers, body } = actions.find((action) => action.label === label);
    const response = await fetch(url, { method, headers, body });
    if (!response.ok) throw new Error(`the button got ${response.status}`);
  }

  type(topic, body) {
    return fetch(topic, { method: "POST", headers: this.headers, body });
  }
}
