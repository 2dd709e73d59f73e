import { basename, join } from "node:path";
import type { Home } from "../../store/settings/home";
import { listFolder, readText } from "../../system/files";
import { asArray, asNumber, asObject, asString, parseJson, type JsonObject } from "../../system/json";
import { agentProcess, hasExited } from "../../system/processes/processes";
import { subfolders } from "../kit/folders";
import { writing, type Write } from "../learning/writes";
import type { Lending } from "../lending";
import { connector } from "./connect";
import { agentFolders, openclawFolder } from "./folder";
import { t } from "../../text/l10n";

export { connector };
export { database } from "./database";

/** A Gateway that has crashed leaves its lock behind. */
function isGatewayRunning(home: Home): boolean {
  return subfolders(join(openclawFolder(home), "tmp"))
    .flatMap((folder) =>
      listFolder(folder).flatMap((name) => (/^gateway\..*lock$/.test(name) ? join(folder, name) : [])),
    )
    .map((lock) => asNumber(asObject(parseJson(readText(lock)))?.pid))
    .some((pid) => pid !== undefined && !hasExited(agentProcess(pid)));
}

/** At a change of its settings, a Gateway keeps its chats waiting while it loads its plugins anew. */
export const lending: Lending = {
  whyLeftAlone: (home) =>
    isGatewayRunning(home) && !connector.isConnected(home)
      ? t("its Gateway is running, so its settings were left alone. Run: brake connect openclaw")
      : undefined,
};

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
