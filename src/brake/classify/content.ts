import type { Call } from "../call";
import type { ShellCommand } from "../../shell/commands";
import { hasTrait, setOf } from "../../shell/programs";
import { operandsOf } from "../../shell/role";
import { wordsOf, type Intent } from "./intent";
import { markOf, marksOf, wordsIn } from "./marks";
import { withoutVolatile } from "./outcome/mask";
import { argumentsOf } from "./outcome/subject";

/** What a call showed the agent, as marks. The same line from another source has another mark. */
export interface Content {
  kind: "reread" | "reworded-search" | "copies-of-itself";
  /** What was asked: a file, a search tool with its scope, or a command. It leaves out offsets and queries. */
  source: string;
  /** If one of these is new, the agent has learned something. */
  lines: string;
  /** The lines of a short read that are not in the sample. A longer read may have shown them without a trace. */
  otherLines?: string | undefined;
}

const MAX_INPUT = 8000;
const MAX_OUTPUT = 64_000;
const MAX_LINES = 256;
const SHORT_READ = 16;
const SEARCH_WORDS = setOf("search find grep glob lookup query discover recall retrieve ask");
const READ_WORDS = setOf("read view cat file open fetch");
const PAGERS = setOf("cat head tail sed nl less more bat type get-content gc select-object select");
const QUERY_KEY = /^(?:q|query|queries|search\w*|pattern|regexp?|text|keywords?|terms?|question|topic)$/i;
const WINDOW_KEY =
  /offset|limit|lines?$|^lines?|range|^(?:start(?:_?index)?|end|from|to|head|tail|length|count|max\w*|top_?k)$/i;
const NO_HITS =
  /\b(?:no|0|zero) (?:\w+ ){0,2}(?:match|result|hit|entr|record|found)|\bnot (?:found|listed|on|in)\b|\bnothing\b|^[^[]*\[\][^[]*$|未找到|没有|无结果/i;
const PAST_THE_END = /^.{0,200}\b(?:beyond|past the end|exceeds|shorter than|end of file|out of range)\b.{0,200}$/is;
/** What a tool says around the lines, which differs for each window. */
const ABOUT_THE_WINDOW = /\blines? \d+ ?(?:-|–|to) ?\d+|\b(?:offset|start_line)\W{1,3}\d|\d more lines/i;
const NUMBERED_LINE = /^L?\d+(?:\t|→|\||:\s)/;
const BARE_PATH = /^(?!https?:)\S*[/\\.]\w+$/;
/** A shorter reply that does not mention the query is a verdict on it, such as "clear", rather than a list of hits. */
const MIN_HITS = 120;

interface Question {
  source: string;
  /** Set for a search. */
  query?: string;
}

/** A tool's input is its target, and then its other arguments as JSON. */
function splitInput(input: string): { target: string; args: [string, unknown][] } {
  const start = input.search(/(?:^| )\{"/);
  if (start < 0) return { target: input, args: [] };
  try {
    return { target: input.slice(0, start), args: Object.entries(JSON.parse(input.slice(start)) as object) };
  } catch {
    // The input only looks like JSON, or was cut short.
    return { target: input, args: [] };
  }
}

function toolQuestion({ tool, name, input }: Call): Question | undefined {
  const { target, args } = splitInput(input.slice(0, MAX_INPUT));
  const scope = args.filter(([key, value]) => !WINDOW_KEY.test(key) || !/^-?\d+(?:[-,:]-?\d+)?$/.test(String(value)));
  const searches = tool === "search" || wordsOf(name).some((word) => SEARCH_WORDS.has(word));
  const reads = tool === "read" || wordsOf(name).some((word) => READ_WORDS.has(word));
  if (!searches) return reads ? { source: JSON.stringify([name, target, scope]) } : undefined;
  const asked = scope.filter(([key]) => QUERY_KEY.test(key));
  // The target is the query, unless another argument is, or it is an address or a path.
  const isPlace = asked.length > 0 || /^(?:https?:\/)?\/\S+$/.test(target);
  return {
    source: JSON.stringify([name, isPlace && target, scope.filter((arg) => !asked.includes(arg))]),
    query: isPlace ? asked.map(([, value]) => String(value)).join(" ") : target,
  };
}

function showsLines({ program, args }: ShellCommand): boolean {
  return PAGERS.has(program.toLowerCase()) || (program === "awk" && args.some((arg) => arg.includes("NR")));
}

function shellQuestion(call: Call, intent: Intent): Question | undefined {
  const [first] = intent.main;
  if (!first) return undefined;
  const { program, args } = first;
  const place = [call.folder, intent.commands.filter((command) => hasTrait(command, "moves")).flatMap(operandsOf)];
  const operands = operandsOf(first);
  if (hasTrait(first, "searches") && (program !== "git" || operands[0] === "grep")) {
    const [query = "", ...paths] = operands.slice(program === "git" ? 1 : 0).filter((word) => !/^\d+$/.test(word));
    return { source: JSON.stringify([place, "grep", paths]), query };
  }
  if (operands.slice(0, 2).includes("search")) {
    // An option may name another host or registry.
    const isQuery = (i: number): boolean => i > args.indexOf("search") && !args.slice(i - 1, i + 1).some(isOption);
    const query = args.filter((_, i) => isQuery(i)).join(" ");
    return { source: JSON.stringify([place, program, args.filter((_, i) => !isQuery(i))]), query };
  }
  const { files } = argumentsOf(call, intent);
  const pages = intent.commands.every((command) => showsLines(command) || hasTrait(command, "incidental"));
  return pages && files.length > 0 ? { source: JSON.stringify([call.folder, [...new Set(files)]]) } : undefined;
}

function isOption(arg: string): boolean {
  return arg.startsWith("-");
}

/** The different words of a call that says the same thing several times over. */
function copiedWords({ input }: Call, { commands }: Intent): string | undefined {
  const words = wordsIn(input.slice(0, MAX_INPUT));
  // A cut may have left a part of a word.
  const different = new Set(input.length > MAX_INPUT ? words.slice(0, -1) : words);
  const differentCommands = new Set(commands.map(({ program, args }) => [program, ...args].join(" ")));
  const repeats = differentCommands.size < commands.length || words.length >= 2 * different.size;
  return repeats && words.length > 0 ? [...different].join(" ") : undefined;
}

function piecesOf(text: string, separator: RegExp): string[] {
  return text
    .split(separator)
    .map((piece) => piece.trim())
    .filter(Boolean);
}

/** The hits of a search, without their ranks and scores, and without a line that only repeats the query. */
function hitsOf({ tool }: Call, output: string, query: string): string[] | undefined {
  const lower = output.toLowerCase();
  const isOnTopic = wordsIn(query).some((word) => word.length > 3 && lower.includes(word));
  if ((output.length < 400 && NO_HITS.test(output)) || (output.length < MIN_HITS && !isOnTopic)) return undefined;
  const asked = query.toLowerCase();
  const unranked = withoutVolatile(output.slice(0, MAX_INPUT), "").replace(/\b[01]\.\d+|^\s*\d+[.)] /gm, "");
  const pieces = piecesOf(unranked, /\n|\\n|[{}]/);
  // One sentence or one flat record from a tool of unknown kind is a verdict too.
  const isList = pieces.length > 1 || (output.startsWith("{") ? output.includes("[") : /[,;|].+[,;|]/.test(output));
  if (tool === "other" && !isList) return undefined;
  // The same files hold many names, so what a list of files says lies in the whole list, and in the name asked for.
  const paths = piecesOf(output.slice(0, MAX_INPUT), /\n/).filter((line) => BARE_PATH.test(line));
  if (paths.length > 0 && paths.length >= pieces.length - 1)
    return /^\w+$/.test(query.replaceAll("\\b", "")) ? undefined : [`${output.length} ${paths.sort().join()}`];
  const isEcho = (piece: string): boolean => piece.includes(asked) && /query|results? for|search/.test(piece);
  // What lies past the part that is compared is known by its length.
  const rest = output.length > MAX_INPUT ? [String(output.length)] : [];
  return [...rest, ...pieces.filter((piece, i) => i > 0 || pieces.length === 1 || !isEcho(piece))];
}

/**
 * Of a file, a quarter of the lines is kept. Their text chooses them, so every read of a line makes the same choice.
 * Each is taken with the line before it, since a line such as `}` stands in many places.
 */
function readContent(source: string, output: string): Content {
  const pieces = PAST_THE_END.test(output) ? [] : piecesOf(output, /\n|\\n/);
  // In a reply that is one line of JSON, the first and the last piece hold its other fields.
  const inner = /^\{[^\n]*$/.test(output) && pieces.length > 2 ? pieces.slice(1, -1) : pieces;
  const numbered = inner.filter((line) => NUMBERED_LINE.test(line));
  // Where a tool numbers the lines of the file, the others are its own.
  const lines =
    numbered.length > inner.length / 2
      ? numbered
      : inner.filter((line, i) => (i > 4 && i < inner.length - 4) || !ABOUT_THE_WINDOW.test(line));
  const pairs = lines.length > 1 ? lines.slice(1).map((line, i) => `${lines[i] ?? ""}\n${line}`) : lines;
  const marks = pairs.map((pair) => markOf(source + pair));
  const isSampled = (mark: string): boolean => mark.charCodeAt(2) % 4 === 0;
  const others = marks.length <= SHORT_READ ? marks.filter((mark) => !isSampled(mark)).join("") : "";
  const sample = marks.filter(isSampled).slice(0, MAX_LINES).join("");
  return { kind: "reread", source, lines: sample, otherLines: others || undefined };
}

/** Undefined for a call that does more than ask, or whose answer says nothing about what the agent already knows. */
export function contentOf(call: Call, intent: Intent): Content | undefined {
  if (call.output === undefined || call.gui || intent.edits || intent.waits || intent.idles) return undefined;
  const output = call.output.slice(0, MAX_OUTPUT);
  const whole = (kind: Content["kind"], source: string, lines: string[]): Content => ({
    kind,
    source,
    lines: marksOf(
      lines.map((line) => source + line),
      MAX_LINES / 4,
    ),
  });

  const copied = copiedWords(call, intent);
  if (copied !== undefined) {
    const lines = piecesOf(output.slice(-MAX_INPUT), /\n|\\n/).slice(output.length > MAX_INPUT ? 1 : 0);
    return whole("copies-of-itself", markOf(`${call.folder ?? ""} ${copied}`), lines.reverse());
  }
  const question = call.tool === "shell" ? shellQuestion(call, intent) : toolQuestion(call);
  if (!question) return undefined;
  const source = markOf(question.source);
  if (question.query === undefined) return readContent(source, output);
  const hits = hitsOf(call, output, question.query);
  return hits && whole("reworded-search", source, hits);
}
