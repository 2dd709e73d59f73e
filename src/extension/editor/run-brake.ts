import { execFile } from "node:child_process";
import { join } from "node:path";
import { asUser } from "../../agents/caller";
import { parseJson } from "../../system/json";
import { UserError } from "../../system/user-error";
import type { Brake } from "./brake";

/**
 * Runs a `brake` command with `--json` on the editor's own runtime. Work on skills reads thousands of files and waits
 * for Hermes' locks, and in a process of its own it holds up neither the editor nor the heartbeat.
 */
export function runBrake<Result>(
  { dist, home }: Brake,
  [command = "", verb = "", ...rest]: string[],
  input = "",
): Promise<Result> {
  const env = { ...asUser(process.env), ELECTRON_RUN_AS_NODE: "1", NODE_OPTIONS: "" };
  const args = [join(dist, "brake.js"), command, verb, "--json", ...rest];
  return new Promise((settle, fail) => {
    const child = execFile(
      process.execPath,
      args,
      { env, cwd: home.user, maxBuffer: Infinity },
      (error, stdout, stderr) => {
        const result = parseJson(stdout);
        if (result !== undefined) settle(result as Result);
        else
          fail(
            new UserError(
              stderr
                .trim()
                .split("\n")
                .at(-1)
                ?.replace(/^brake: /, "") ||
                (error?.message ?? "no result"),
            ),
          );
      },
    );
    child.stdin?.on("error", () => undefined).end(input);
  });
}

/** A `brake skills` command, over the agents' homes and this window's folders. */
export function runSkills<Result>(
  brake: Brake,
  verb: string,
  options: string[] = [],
  subject?: string,
): Promise<Result> {
  const projects = brake.projects.length > 0 ? ["--project", ...brake.projects] : [];
  return runBrake(brake, ["skills", verb, ...projects, ...options, ...(subject === undefined ? [] : ["--", subject])]);
}
