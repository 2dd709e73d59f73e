import { ADAPTERS } from "../agents/adapters";
import { logFault } from "../store/faults";
import { messageOf } from "../store/files";
import { openHome } from "../store/home";
import { asObject, parseJson } from "../store/json";
import { handle } from "./handle";

/** An agent's payload in, its reply out. Any fault of ours is logged and answered with nothing, which blocks nothing. */
export async function runHook(agent: string, readPayload: () => string): Promise<string> {
  const home = openHome();
  try {
    const text = readPayload();
    const adapter = ADAPTERS.get(agent);
    if (!adapter) throw new Error("this version does not know that agent");
    const payload = asObject(parseJson(text.replace(/^\uFEFF/, "")));
    if (!payload) throw new Error(text.trim() ? "the payload is not a JSON object" : "the payload is empty");
    adapter.prepare?.(payload, home);
    const event = adapter.read(payload, home);
    const reply = event && adapter.write(await handle(home, event), payload);
    return reply ? `${JSON.stringify(reply)}\n` : "";
  } catch (error) {
    logFault(home.root, `hook ${agent}: ${messageOf(error)}`);
    return "";
  }
}
