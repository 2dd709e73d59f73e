import { join } from "node:path";
import { readText } from "../../../system/files";
import { asObject, asString, parseJson, type JsonObject } from "../../../system/json";
import { writeUserFile } from "../../kit/user-files";
import type { Provenance } from "../../skills/contracts";
import { hasBundleHash, hasHubHash } from "./bundle-hash";
import { readUsage } from "./usage";

function linesOf(file: string): string[] {
  return (readText(file) ?? "")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** What the files in a Hermes skills folder say about where each skill came from. */
export class Records {
  private readonly bundled: Map<string, string>;
  private readonly hub: JsonObject | undefined;
  private readonly hubPaths: Set<unknown>;
  private readonly usage: JsonObject;

  constructor(private readonly root: string) {
    const entries = linesOf(join(root, ".bundled_manifest")).map((line) => /^(.*?)(?::(\w*))?$/.exec(line) ?? []);
    this.bundled = new Map(entries.map(([, name = "", hash = ""]) => [name, hash]));
    const lock = readText(join(root, ".hub", "lock.json"));
    this.hub = lock === undefined ? {} : asObject(asObject(parseJson(lock.trim()))?.installed);
    this.hubPaths = new Set(Object.values(this.hub ?? {}).map((entry) => asString(asObject(entry)?.install_path)));
    this.usage = readUsage(root) ?? {};
  }

  usageOf(name: string): JsonObject {
    return (Object.hasOwn(this.usage, name) ? asObject(this.usage[name]) : undefined) ?? {};
  }

  /** With the hub's list unreadable, any skill may be the hub's, so none is provably an agent's. */
  provenanceOf(name: string, path: string): Provenance {
    if (Object.hasOwn(this.hub ?? {}, name) || this.hubPaths.has(path.replaceAll("\\", "/"))) return "hub";
    if (this.bundled.has(name)) return "bundled";
    const { created_by: creator, agent_created: flagged } = this.usageOf(name);
    return this.hub && (creator === "agent" || flagged === true) ? "agent-created" : "user";
  }

  /** Undefined for a skill that is neither bundled nor from the hub, or whose hash an old install did not keep. */
  isModified(name: string, folder: string): boolean | undefined {
    const fromHub = asString(asObject(this.hub?.[name])?.content_hash);
    if (fromHub) return !hasHubHash(folder, fromHub);
    const hash = this.bundled.get(name);
    return hash ? !hasBundleHash(folder, hash) : undefined;
  }

  /** Hermes would otherwise install an archived bundled skill again at its next update. */
  setSuppressed(name: string, suppressed: boolean): void {
    const file = join(this.root, ".curator_suppressed");
    const names = linesOf(file);
    if (!this.bundled.has(name) || names.includes(name) === suppressed) return;
    const listed = suppressed ? [...names, name] : names.filter((other) => other !== name);
    writeUserFile(file, listed.map((line) => `${line}\n`).join(""));
  }
}
