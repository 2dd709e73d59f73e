import { sendEvents } from "./model";

/** In code mode the model has one tool, which runs a script that calls the others. */
export function script(source) {
  return { tool: "exec", input: source };
}

function itemOf({ tool, namespace, input }, id) {
  const form =
    typeof input === "string"
      ? { type: "custom_tool_call", input }
      : { type: "function_call", arguments: JSON.stringify(input) };
  return { ...form, name: tool, namespace, call_id: id };
}

/** OpenAI's Responses API, as Codex uses it. */
export const responses = {
  isAgentTurn: (body) => JSON.stringify(body).includes("exec_command") && !body.text?.format,
  conversation: (body) =>
    body.input.map((item) => (item.recipient?.startsWith("/root/") ? { ...item, role: "user" } : item)),
  shell: (cmd, body) =>
    body.tools?.some(({ name }) => name === "exec_command")
      ? { tool: "exec_command", input: { cmd } }
      : script(`text(await tools.exec_command(${JSON.stringify({ cmd })}))`),
  respond(response, { id, calls, text }) {
    const said = { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text }] };
    const items = text ? [said] : calls.map((call, i) => itemOf(call, `call_${id}_${i}`));
    const usage = {
      input_tokens: 1000,
      input_tokens_details: { cached_tokens: 600 },
      output_tokens: 10,
      total_tokens: 1010,
    };
    sendEvents(response, [
      { type: "response.created", response: { id } },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id, usage } },
    ]);
  },
};
