import type { Command } from "commander";

/** In the order that `--help` lists them. */
export const COMMANDS: readonly ((program: Command) => void)[] = [];
