import { join } from "node:path";
import { expandTilde, type Home } from "../../store/home";

export function geminiFolder({ env, user }: Home): string {
  return join(env.GEMINI_CLI_HOME ? expandTilde(env.GEMINI_CLI_HOME, user) : user, ".gemini");
}
