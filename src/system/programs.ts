import { delimiter, isAbsolute } from "node:path";
import which from "which";

/** Where a name leads on PATH. The program is only looked for, never run. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  // A relative entry would make the answer depend on where we are run.
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const path = folders.join(delimiter);
  return (path && which.sync(name, { path, pathExt: env.PATHEXT, nothrow: true })) || undefined;
}
