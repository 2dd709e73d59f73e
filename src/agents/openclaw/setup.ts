import { basename, join } from "node:path";
import type { Home } from "../../store/settings/home";
import { asArray, asObject, asString, type JsonObject } from "../../system/json";
import { writing, type Write } from "../learning/writes";
import { agentFolders, openclawFolder } from "./folder";

export { connector } from "./connect";
export { database } from "./database";

/** The Skill Workshop takes a skill's body without its front matter, so that is checked as a part of the skill. */
export function ownWrites(tool: string, args: JsonObject, home: Home): Write[] | undefined {
  if (tool !== "skill_workshop") return undefined;
  const skill = basename(asString(args.skill_name ?? args.name ?? args.proposal_id) ?? "");
  const folder = join(agentFolders(home)[0] ?? openclawFolder(home), "workshop-skills", skill);
  const supporting = asArray(args.support_files).map((file) => asObject(file) ?? {});
  const isWritten = (args.proposal_content ?? args.new_string) !== undefined;
  const body = isWritten ? [{ ...args, path: "PROPOSAL.md", content: args.proposal_content }] : [];
  return [...body, ...supporting].map((file) => ({
    ...writing(join(folder, asString(file.path) ?? ""), file),
    is: { agent: "openclaw", skill },
  }));
}
