import type { Call } from "../brake/call";
import type { MemoryLimit, Profile } from "../learning/subject";
import type { Home } from "../store/settings/home";
import type { JsonObject } from "../system/json";
import type { Adapter } from "./adapter";
import type { Connector } from "./connector";
import type { EditorChat } from "./editor-chat";
import type { Database, TranscriptFormat } from "./history/history";
import type { UsageSource } from "./history/usage";
import type { Tools } from "./kit/tools";
import type { Approvals } from "./learning/approvals";
import type { Write } from "./learning/writes";
import type { PlanFeed, PlanSource } from "./plan";
import type { Lending } from "./lending";
import type { SkillRecords, SkillSwitch } from "./skills/contracts";
import type { Abilities } from "../brake/instructions";
import type { InstructionsLimit } from "../learning/subject";

/** All that the rest of the code knows about one agent. It is in the hook's bundle, so it stays small. */
export interface Agent {
  /** As in `brake connect ID`, and in the names of its sessions' logs. */
  id: string;
  /** What people call it. */
  title: string;
  /** Sessions that are running take up our hooks as soon as it is connected. */
  needsNoRestart?: boolean;
  /** The releases that we have run. Any other is named as untried when it is connected. */
  tried?: string[];
  folder?: Folder;
  /** In the environment of the commands that it runs: the session's id, and a mark for releases that give no id. */
  variables?: { session?: string; mark?: string };
  /** Knows the VS Code terminals that it opens by the variables that it gives them. There we see it even without hooks. */
  ownsTerminal?(variables: Readonly<Record<string, unknown>>): boolean;
  /** The command line that takes up a session again, with this message if it takes one. Both are safe words. */
  resume?: (session: string, message: string) => string;
  /** It has a gateway to messaging services, whose chats may belong to different people. */
  servesChats?: true;
  /** The most characters of our instructions that it takes, and the words that follow "over the 8000 that". */
  instructionsLimit?: InstructionsLimit;
  /** Decides which parts of the default instructions it is given. */
  abilities?: Abilities;
  tools?: Tools;
  /** Adds what a call to its computer-use tool did on the screen. It leaves any other call as it is. */
  withGui?: (call: Call, args: unknown, result: unknown) => Call;
  learns?: Learns;
  /** Without it, its tokens and dollars cannot be measured. */
  usage?: UsageSource;
  /** Without it, a limit on its plan cannot be measured. */
  plan?: PlanSource;
  hook?: Adapter;
  /** The heavy half, which is the module `./setup`. The hook's bundle is built without it. */
  setup?: () => AgentSetup;
}

/** The agent's own folder. A file in it, or in a project's folder of the same name, is read by this agent's rules. */
export interface Folder {
  /** Such as `.claude`. */
  name: string;
  path(home: Home): string;
  /** These move it. A terminal may have them where the editor does not, so each `connect` notes them. */
  movedBy: string[];
  /** Files by which a copy of its skills folder is known elsewhere, such as in a backup. */
  skillsMarks?: string[];
}

/** Where an agent keeps what it learns. The places need not exist. */
export interface Learns {
  skills(home: Home): string[];
  /** From the root of a project. */
  projectSkills: string[];
  /** A folder among its skills in which it installs its own. */
  bundledSkills?: string;
  /** A Markdown file directly in a skills folder is a skill too. */
  singleFileSkills?: true;
  /** The user's memories and standing instructions, as files or folders. */
  memories?(home: Home): string[];
  /** A file in those places that a session in `cwd` does not read, such as another project's memory. */
  passesOver?(file: string, cwd: string | undefined, home: Home): boolean;
  /** The names of the files that it reads into every session. One that opens with `*` is an ending. */
  contextFiles: string[];
  /** A folder in its own, from which it reads all Markdown into every session. */
  contextFolder?: string;
  /** Folders in its own that hold prompts in Markdown, at any depth, such as those of its subagents and commands. */
  promptFolders?: string[];
  /** Where it departs from the Agent Skills specification. */
  profile?: Partial<Profile>;
}

export interface Reader {
  /** Its name on PATH. */
  program: string;
  /** A prompt that is not among these goes to its standard input. */
  args(prompt: string): string[];
}

export interface AgentSetup {
  connector: Connector;
  lending?: Lending;
  /** The first is the one that its hooks name, from which a live session's tokens are read. */
  transcripts?: TranscriptFormat[];
  database?: Database;
  planFeed?: PlanFeed;
  skillSwitch?: SkillSwitch;
  skillRecords?: SkillRecords;
  approvals?: Approvals;
  editorChat?: EditorChat;
  /** What a call to one of its own memory or skill tools would write. Undefined for any other tool. */
  ownWrites?: (tool: string, args: JsonObject, home: Home) => Write[] | undefined;
  /** How much of a memory it keeps or loads, if the file is one of this agent's. */
  memoryLimit?: (file: string, text: string) => MemoryLimit | undefined;
  /** The agent that reads this note runs its commands in a container or on another machine, which we cannot look at. */
  runsElsewhere?: (file: string, home: Home) => boolean;
  /** How to have it answer one prompt, with no tools. */
  reader?: Reader;
}
