import { requireWritable } from "../store/sessions/writable";
import type { Home } from "../store/settings/home";
import { errorCode } from "../system/files";
import { isAgentsMark } from "./caller";

/** Node says ENOENT when a folder cannot be made on a read-only disk. */
const FORBIDDEN = new Set<unknown>(["EROFS", "EPERM", "EACCES", "ENOENT"]);

export function isForbidden(error: unknown): boolean {
  return FORBIDDEN.has(errorCode(error));
}

/** An agent runs us where the state can only be read. For anybody but an agent, that is an error to be told of. */
export function isSandboxed(home: Home): boolean {
  if (!Object.keys(home.env).some((name) => isAgentsMark(name) || name.includes("SANDBOX"))) return false;
  try {
    requireWritable(home);
    return false;
  } catch (error) {
    return isForbidden(error);
  }
}
