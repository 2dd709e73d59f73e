import { sendEvents, sendJson } from "./model";

function* streamOf(message) {
  const { content, stop_reason, usage } = message;
  yield { type: "message_start", message: { ...message, content: [], stop_reason: null } };
  for (const [index, block] of content.entries()) {
    const isText = block.type === "text";
    yield {
      type: "content_block_start",
      index,
      content_block: { ...block, ...(isText ? { text: "" } : { input: {} }) },
    };
    const delta = isText
      ? { type: "text_delta", text: block.text }
      : { type: "input_json_delta", partial_json: JSON.stringify(block.input) };
    yield { type: "content_block_delta", index, delta };
    yield { type: "content_block_stop", index };
  }
  yield { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } };
  yield { type: "message_stop" };
}

/** The Messages API, for an agent whose shell tool has this name. */
export function anthropic(shellTool) {
  return {
    isAgentTurn: (body, url) =>
      !url.includes("count_tokens") &&
      body.tools?.some(({ name }) => name === shellTool) &&
      !JSON.stringify(body.messages.slice(-2)).includes("detailed summary"),
    conversation: (body) => body.messages,
    shell: (command) => ({ tool: shellTool, input: { command } }),
    respond(response, { body, id, calls, text }) {
      const uses = calls.map(({ tool, input }, i) => ({ type: "tool_use", id: `toolu_${id}_${i}`, name: tool, input }));
      const message = {
        type: "message",
        id: `msg_${id}`,
        role: "assistant",
        model: body.model,
        content: text ? [{ type: "text", text }] : uses,
        stop_reason: text ? "end_turn" : "tool_use",
        usage: { input_tokens: 1000, output_tokens: 10 },
      };
      response.setHeader("request-id", `req_${id}`);
      if (body.stream) sendEvents(response, [...streamOf(message)]);
      else sendJson(response, message);
    },
  };
}
