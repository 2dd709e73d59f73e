import type { Call } from "../call";
import { targetOf, type Intent } from "../intent";

const FILE = /^(?![a-z]+:\/\/|-)[^\s=@]*(?:\.[A-Za-z]\w{0,7}|\/[^\s=@]*)$/;
/** A branch, an image or a repository. */
const SLASHED_NAME = /^[\w-]+(?:\/[\w:-]+)+$/;
const NOT_THERE =
  /no such file|\bENOENT\b|(?:file|path|directory) (?:does not exist|not found)|cannot find (?:the )?(?:file|path)/i;
const NOT_ALLOWED = /permission denied(?! \(|,)|\bEACCES\b|operation not permitted|\bEPERM\b/i;
/** Walls that every program words in its own way, and that are the same whatever was asked for. */
const WALLS = [
  /connection refused|ECONNREFUSED|(?:failed to|could ?n[o']t) connect to|ERR_CONNECTION_REFUSED/i,
  /could not resolve host|\bENOTFOUND\b|EAI_AGAIN|name or service not known|failure in name resolution|unable to resolve host|ERR_NAME_NOT_RESOLVED/i,
  /no space left|\bENOSPC\b/i,
  /read-only file system|\bEROFS\b/i,
  /address already in use|EADDRINUSE/i,
  /certificate verify failed|self.signed certificate|unable to get local issuer/i,
];

/** The arguments of a call, parted into the files that it works on and the rest. */
export function argumentsOf(call: Call, { main, commands }: Intent): { files: string[]; others: string[] } {
  const words =
    call.tool === "shell"
      ? [...commands.filter(({ program }) => program === "cd"), ...main].flatMap(({ program, args }) =>
          program === "cd" ? args.map((folder) => `${folder}/`) : args,
        )
      : targetOf(call).split(/["{}]+/);
  const takesNames = main.some(({ program }) => /^(?:git|gh|docker|npm|pnpm|yarn|brew|helm)$/.test(program));
  const isFile = (word: string): boolean =>
    call.tool === "read" ||
    call.tool === "edit" ||
    (word.length < 300 && FILE.test(word) && !(takesNames && SLASHED_NAME.test(word)));
  return { files: words.filter(isFile), others: words.filter((word) => !isFile(word)) };
}

function baseOf(path: string): string {
  return path.split(/[/\\]/).findLast(Boolean) ?? path;
}

/** Guesses at one file differ in folder, extension or a trailing number; numbered files with an extension do not. */
function stemOf(path: string): string {
  const base = baseOf(path).toLowerCase();
  const dot = base.lastIndexOf(".");
  return dot > 0 ? base.slice(0, dot) : base.replace(/[-_]?\d+$/, "");
}

function pathIn(line: string): string | undefined {
  const quoted = [...line.matchAll(/(?<!\w)['"`‘]([^'"`’]+)['"’](?!:)|(?<!\w)['"`‘]([^'"`’]+)['"’]: [A-Z[]/g)].at(-1);
  return (
    quoted?.[1] ??
    quoted?.[2] ??
    /(\S+): (?:No such|Permission|Operation)/i.exec(line)?.[1] ??
    /: (\S*[/.]\w\S*)$/.exec(line)?.[1]
  );
}

/** One name for an error of the system, whichever program or tool reports it. */
export function wallOf(line: string, files: string[]): string | undefined {
  const absent = NOT_THERE.test(line);
  if (absent || NOT_ALLOWED.test(line)) {
    const path = pathIn(line) ?? files.at(-1);
    return path === undefined ? undefined : absent ? `absent ${stemOf(path)}` : `barred ${baseOf(path)}`;
  }
  const wall = WALLS.findIndex((wording) => wording.test(line));
  return wall < 0 ? undefined : `wall ${wall}`;
}

/** Masks the arguments that an error repeats, so that "no target a" and "no target b" are one error. */
export function withoutEchoes(line: string, others: string[]): string {
  const echoes = new Set(
    others.flatMap((word) => [word, ...word.split(/[=@]+/)]).flatMap((word) => [word, word.replace(/^-+/, "")]),
  );
  const masked = line.replace(/[^\s'"`‘’“”()[\],;]+/g, (word) => {
    const bare = word.replace(/[.:?!]+$/, "");
    return bare !== "" && echoes.has(bare) && !isProse(bare, line) ? "*" : word;
  });
  // An argument may also come back as a part of an address or a path.
  return others
    .filter((word) => word.length >= 5 && !/^[a-z]+$/.test(word))
    .reduce((text, word) => text.replaceAll(word, "*"), masked);
}

/** A plain word in mid-sentence, like "install" in "failed to install it", is the message's own. */
function isProse(word: string, line: string): boolean {
  return (
    /^(?:install|build|test|run|push|pull|get|add|start)$/.test(word) &&
    !/['"`‘]/.test(line.charAt(line.indexOf(word) - 1))
  );
}
