import { sendEvents, sendJson } from "./model";

/** The Chat Completions API, for an agent whose shell tool has this name. */
export function chatCompletions(shellTool) {
  return {
    isAgentTurn: (body) => body.tools?.some((tool) => tool.function?.name === shellTool),
    conversation: (body) => body.messages,
    shell: (command) => ({ tool: shellTool, input: { command } }),
    respond(response, { body, id, calls, text }) {
      const tool_calls = calls.map(({ tool, input }, index) => ({
        index,
        id: `call_${id}_${index}`,
        type: "function",
        function: { name: tool, arguments: JSON.stringify(input) },
      }));
      const message = { role: "assistant", ...(text ? { content: text } : { content: null, tool_calls }) };
      const finish_reason = text ? "stop" : "tool_calls";
      const usage = { prompt_tokens: 1000, completion_tokens: 10, total_tokens: 1010 };
      const reply = (choice) => ({ id, created: 1, model: body.model, choices: [{ index: 0, ...choice }] });
      if (!body.stream) return sendJson(response, { ...reply({ message, finish_reason }), usage });
      sendEvents(response, [reply({ delta: message }), { ...reply({ delta: {}, finish_reason }), usage }, "[DONE]"]);
    },
  };
}
