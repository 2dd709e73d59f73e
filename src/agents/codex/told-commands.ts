import { asNumber, asObject, asString, parseJson } from "../../system/json";
import { keep } from "../history/history";
import { commandLine, describeCall, textsOf, type Finished } from "./calls";

// Many releases record no item for a command. Its end is then only in what the model was told, perhaps calls later.

export interface Request {
  id: string;
  name: string;
  input: string;
}

/** A command that is started, or a look at one that is running. */
interface Use {
  command?: string;
  process?: string;
}

interface Told {
  output: string | undefined;
  exitCode?: number | undefined;
  /** The id under which it is still running. */
  process?: string | undefined;
}

const SHELL_TOOL = /^(?:exec_command|shell|shell_command|container\.exec)$/;
const OUTPUT_LINE = /^Output:\n?/m;
const TOOL_USE = /\btools\.(?=exec_command\(|write_stdin\()/;
const COMMAND = /\bcmd["']?\s*:\s*(["'`])((?:\\[^]|(?!\1)[^\\])*)\1/;
const MAX_OUTPUT = 64_000;

export function concernsCommands({ name }: Request): boolean {
  return SHELL_TOOL.test(name) || ["exec", "wait", "write_stdin"].includes(name);
}

export function toldIn(text: string): Told {
  const fields = text.startsWith("{") ? asObject(parseJson(text)) : undefined;
  if (typeof fields?.output === "string") {
    const exitCode = asNumber((asObject(fields.metadata) ?? fields).exit_code);
    return { output: fields.output, exitCode, process: asNumber(fields.session_id)?.toString() };
  }
  const body = OUTPUT_LINE.exec(text);
  const head = text.slice(0, body?.index);
  const exitCode = asNumber(Number(/^(?:Process exited with code|Exit code:) (-?\d+)$/m.exec(head)?.[1]));
  const process = /^Process running with session ID (\d+)/m.exec(head)?.[1];
  const hasHead = exitCode !== undefined || process !== undefined;
  return { output: hasHead && body ? text.slice(body.index + body[0].length) : text, exitCode, process };
}

/** A script is only read, so a command that it puts together is known by its source. */
function usesIn(script: string): Use[] {
  return script
    .split(TOOL_USE)
    .slice(1)
    .map((source) => {
      if (source.startsWith("write_stdin")) return { process: /session_id["']?\s*:\s*(\d+)/.exec(source)?.[1] };
      const literal = COMMAND.exec(source)?.[2];
      return { command: literal === undefined ? script : (asString(parseJson(`"${literal}"`)) ?? literal) };
    });
}

export class ToldCommands {
  private readonly running = new Map<string, { id: string; command: string; output: string }>();
  /** The scripts that have not ended, by their cell, with what they have printed. */
  private readonly cells = new Map<string, { script: Request; printed: string[] }>();

  /** The commands whose end this result tells, each with the id of the request that started it. */
  take(request: Request, result: unknown): [id: string, Finished][] {
    const texts = textsOf(result);
    const args = asObject(parseJson(request.input)) ?? {};
    if (request.name === "exec") return this.takeScript(request, [], texts);
    if (request.name === "wait") {
      const cell = this.cells.get(String(args.cell_id));
      this.cells.delete(String(args.cell_id));
      return cell ? this.takeScript(cell.script, cell.printed, texts) : [];
    }
    const told = toldIn(texts.join("\n"));
    if (told.exitCode === undefined && told.process === undefined) return [];
    const isLook = request.name === "write_stdin";
    return this.end(
      request.id,
      isLook ? { process: String(args.session_id) } : { command: commandLine(args.cmd ?? args.command) },
      told,
    );
  }

  private takeScript(script: Request, earlier: string[], [head = "", ...texts]: string[]): [string, Finished][] {
    const printed = [...earlier, ...texts];
    const cell = /^Script running with cell ID (\w+)/.exec(head)?.[1];
    if (cell !== undefined) keep(this.cells, cell, { script, printed });
    if (!head.startsWith("Script completed")) return [];
    const uses = usesIn(script.input);
    // A script prints what it likes. Which text is whose is known only for one command, or one text for each.
    const outputs = uses.length === 1 ? [printed.join("\n")] : printed.length === uses.length ? printed : [];
    return uses.flatMap((use, index) => {
      const text = outputs[index];
      return this.end(script.id, use, text === undefined ? { output: undefined } : toldIn(text));
    });
  }

  private end(id: string, { command, process = "" }: Use, told: Told): [string, Finished][] {
    const started = command === undefined ? this.running.get(process) : { id, command, output: "" };
    if (!started) return [];
    this.running.delete(process);
    const output = (started.output + (told.output ?? "")).slice(-MAX_OUTPUT);
    const { exitCode } = told;
    if (exitCode === undefined && told.process !== undefined) {
      keep(this.running, told.process, { ...started, output });
      return [];
    }
    const outcome = { ok: !exitCode, exitCode, output: told.output === undefined ? undefined : output };
    return [[started.id, { ...describeCall("Bash", { command: started.command }), ...outcome }]];
  }
}
