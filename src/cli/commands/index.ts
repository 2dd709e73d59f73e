import type { Command } from "commander";
import { registerConnect } from "./connect";
import { registerDemo } from "./demo";
import { registerDoctor } from "./doctor";
import { registerHook } from "./hook";
import { registerLog } from "./log";
import { registerNamed } from "./named";
import { registerPause } from "./pause";
import { registerStatus } from "./status";
import { registerStops } from "./stops";

/** In the order that `--help` lists them. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  registerDemo,
  registerConnect,
  registerDoctor,
  registerStatus,
  registerStops,
  registerPause,
  registerLog,
  registerNamed,
  registerHook,
];
