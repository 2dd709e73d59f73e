import { appendFileSync } from "node:fs";

// Transcripts as the agents write them, cut down to what we read. A step is `{ command, output, exitCode }` or
// `{ prompt }`; steps are ten seconds apart, and each response takes `tokens`.

export const START = Date.UTC(2026, 2, 2, 12);

export const failure = (command = "make", output = "error: no linker") => ({ command, output, exitCode: 2 });
export const success = (command, output = `${command} is done`) => ({ command, output, exitCode: 0 });

const timeAt = (n, seconds = 0) => new Date(START + n * 10_000 + seconds * 1000).toISOString();

export const FORMATS = {
  claude: {
    file: (session) => `.claude/projects/-work-shop/${session}.jsonl`,
    opening: (sessionId) => [{ type: "queue-operation", sessionId }],
    lines({ prompt, command, output, exitCode, tokens }, n, sessionId) {
      const line = (type, seconds, message) => ({
        type,
        message,
        timestamp: timeAt(n, seconds),
        uuid: `${n}-${seconds}`,
        sessionId,
        cwd: "/work/shop",
      });
      if (prompt) return [line("user", 0, { content: prompt })];
      const usage = (output_tokens) =>
        tokens ? { input_tokens: 5, cache_read_input_tokens: tokens - 15, output_tokens } : {};
      const use = { type: "tool_use", id: `use-${n}`, name: "Bash", input: { command } };
      const content = exitCode ? `Exit code ${exitCode}\n${output}` : output;
      return [
        line("assistant", 0, { id: `msg-${n}`, content: [{ type: "text", text: "Next." }], usage: usage(1) }),
        line("assistant", 1, { id: `msg-${n}`, content: [use], usage: usage(10) }),
        line("user", 2, { content: [{ type: "tool_result", tool_use_id: use.id, content, is_error: exitCode > 0 }] }),
      ];
    },
  },
  codex: {
    file: (session) => `.codex/sessions/2026/03/02/rollout-${session}.jsonl`,
    opening: (id) => [{ timestamp: timeAt(0), type: "session_meta", payload: { id, cwd: "/work/shop" } }],
    lines({ prompt, command, output, exitCode, tokens }, n) {
      const line = (type, seconds, payload) => ({ timestamp: timeAt(n, seconds), type, payload });
      const item = (fields) => line("event_msg", 1, { type: "item_completed", item: fields });
      if (prompt) return [item({ type: "UserMessage", content: [{ text: prompt }] })];
      const [call_id, usage] = [`call-${n}`, { total_tokens: tokens }];
      const ending = { exit_code: exitCode, aggregated_output: output };
      return [
        line("response_item", 0, { type: "custom_tool_call", call_id, name: "exec", input: "a script" }),
        // The command is over before the response is.
        item({ type: "CommandExecution", id: `exec-${n}`, command: ["bash", "-lc", command], ...ending }),
        line("token_usage_record", 2, { response_id: `resp-${n}`, usage }),
        line("response_item", 3, { type: "custom_tool_call_output", call_id, output: "Script completed" }),
        line("event_msg", 3, {
          type: "token_count",
          info: { last_token_usage: usage, total_token_usage: { total_tokens: n + 1 } },
        }),
      ];
    },
  },
  "older codex": {
    file: (session) => `.codex/archived_sessions/rollout-${session}.jsonl`,
    opening: (id) => FORMATS.codex.opening(id),
    lines({ prompt, command, output, exitCode, tokens }, n) {
      const line = (type, seconds, payload) => ({ timestamp: timeAt(n, seconds), type, payload });
      if (prompt) return [line("event_msg", 0, { type: "user_message", message: prompt })];
      const call_id = `call-${n}`;
      const info = { last_token_usage: { total_tokens: tokens }, total_token_usage: { total_tokens: n + 1 } };
      const request = { name: "shell", arguments: JSON.stringify({ command: ["bash", "-lc", command] }) };
      const result =
        n % 2
          ? JSON.stringify({ output, metadata: { exit_code: exitCode } })
          : `Exit code: ${exitCode}\nWall time: 0 seconds\nOutput:\n${output}`;
      return [
        line("response_item", 0, { type: "function_call", call_id, ...request }),
        line("response_item", 1, { type: "function_call_output", call_id, output: result }),
        line("event_msg", 2, { type: "token_count", info }),
        line("event_msg", 3, { type: "token_count", info }),
      ];
    },
  },
  gemini: {
    file: (session) => `.gemini/tmp/shop/chats/session-${session}.jsonl`,
    opening: (sessionId) => [{ sessionId, projectHash: "0123" }],
    lines({ prompt, command, output, exitCode, tokens }, n) {
      const message = { id: `m-${n}`, timestamp: timeAt(n) };
      if (prompt) return [{ ...message, type: "user", content: [{ text: prompt }] }];
      const response = { ...message, type: "gemini", content: "", tokens: { total: tokens } };
      const call = { id: `call-${n}`, name: "run_shell_command", args: { command }, timestamp: timeAt(n, 1) };
      const said = `Output: ${output}${exitCode ? `\nExit Code: ${exitCode}` : ""}\nProcess Group PGID: ${n}`;
      const result = [{ functionResponse: { id: call.id, response: { output: said } } }];
      return [
        response,
        { ...response, toolCalls: [{ ...call, status: "scheduled" }] },
        { ...response, toolCalls: [{ ...call, status: "success", result }] },
      ];
    },
  },
};

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Writes a session where its agent would have, and returns the file. */
export function writeTranscript(sandbox, format, session, steps) {
  const { file, opening, lines } = FORMATS[format];
  const path = sandbox.write(file(session), jsonLines(opening(session)));
  let n = 0;
  for (const step of steps) appendFileSync(path, jsonLines(lines({ tokens: 100, ...step }, n++, session)));
  return path;
}

/** Healthy work with 20 kB of output a step, to about this size, and then a loop. */
export function* longSession(megabytes) {
  const output = "a line of a test run that passes, and has much to say about it....\n".repeat(300);
  for (let n = 0; n < megabytes * 48; n++) yield success(`npm test -- suite-${n}`, `${output}${n} passing`);
  for (let n = 0; n < 3; n++) yield failure();
}
