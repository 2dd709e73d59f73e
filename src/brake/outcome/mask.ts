/** What differs between two runs that went the same way. Each match becomes `#`. */
const VOLATILE = new RegExp(
  [
    // Dates and times of day.
    String.raw`\b\d{4}[-/]\d\d[-/]\d\d(?:T[\d:._-]+Z?)?|\b\d\d?:\d\d:\d\d(?:[.,]\d+)?Z?(?: ?[AP]M)?|\[\d\d:\d\d\]`,
    String.raw`\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:\d\d? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\d+`,
    // Durations, speeds and a kernel's clock.
    String.raw`\b(?:\d[\d.,]{0,15} ?(?:[nµum]?s|secs?|(?:milli)?seconds?|m|mins?|minutes?|h|[kMG]i?B/s)(?![a-z]) ?)+|\[ *\d+\.\d+\]`,
    // A number that counts runs or names a process.
    String.raw`(?<=\b(?:p?pid|process|thread|worker|attempt|retry|try|seed|job|run|session|request|duration_ms|node)\W{1,3})\d[\d./]*`,
    String.raw`(?<=\w)\[\d+\]:|^\[\d+\]|(?<=\b(?:request|trace|correlation|session|span|ray|run|job|req)[ _-]?id\W{1,4})[\w:-]+`,
    // Ids, hashes and addresses, but no file names.
    String.raw`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b0x[0-9a-f]{5,}|(?<![a-z\d])(?=[a-f]*\d)[0-9a-f]{6,}(?![a-z\d]|\.[a-z])`,
    String.raw`(?<![a-z\d])(?=(?:[a-z]*\d+[a-z]){2})[a-z\d]{8,}\b(?!\.[a-z])|(?<=[\w\]]:)[3-6]\d{4}\b`,
  ].join("|"),
  "gim",
);
const TEMP_NAME = /(?:\/tmp\/|\/var\/folders\/\S+?\/T\/|\\Temp\\)([^\s'"`:)]+)/g;
/** A part of a temporary path that a program made up, unlike `/tmp/build/main.c`. */
const MADE_UP = /^\.?te?mp|\d|[a-z][A-Z]|[A-Z]{2}|[-_.][A-Za-z]{6,}$/;
const POSITION =
  /(?<=\.\w{1,6}|>):\d+(?::\d+)?|(?<=\.\w{1,6})[([]\d+(?:, ?\d+)?[)\]]|\b(?:line|col(?:umn)?) \d+|^\d+:\d+|\+0x[0-9a-f]+/gi;

/** Masks times, durations, ids, pids and temporary paths. A path that the agent itself typed is kept. */
export function withoutVolatile(text: string, input: string): string {
  return text
    .replace(TEMP_NAME, (path, rest: string) =>
      input.includes(path)
        ? path
        : "/tmp/" +
          rest
            .split(/[/\\]/)
            .map((part) => (MADE_UP.test(part) ? "#" : part))
            .join("/"),
    )
    .replace(VOLATILE, "#");
}

/** An edit above an error shifts its line number, and that does not make it another error. */
export function withoutPositions(line: string): string {
  return line.replace(POSITION, "");
}

/** Masks every number except those that tell how far a job has come. */
export function withoutNumbers(text: string): string {
  return text.replace(/\d+(?:\/| of )\d+|[\d.]+%|(\d+)/g, (match, plain?: string) =>
    plain === undefined ? match : "#",
  );
}
