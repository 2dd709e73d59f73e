import type { Rule } from "../rule";
import { blockedSkill } from "./blocked-skill";
import { skillBody } from "./frontmatter/body";
import { skillDescription } from "./frontmatter/description";
import { duplicateFrontmatter } from "./frontmatter/duplicate";
import { skillField } from "./frontmatter/field";
import { memoryLimit } from "./frontmatter/memory-limit";
import { missingFrontmatter } from "./frontmatter/missing";
import { skillName } from "./frontmatter/name";
import { frontmatterSyntax } from "./frontmatter/syntax";
import { filteredWording } from "./instructions/filtered-wording";
import { missingLevel } from "./instructions/missing-level";
import { missingRule } from "./instructions/missing-rule";
import { notDelivered } from "./instructions/not-delivered";
import { wrongNumber } from "./instructions/number";
import { tooLong } from "./instructions/too-long";
import { unknownCommand } from "./instructions/unknown-command";
import { environmentFailure, negativeToolClaim } from "./lesson/write-offs";
import { oneOffResidue } from "./lesson/one-off-residue";
import { transientError } from "./lesson/transient-error";
import { unprovenMethod } from "./lesson/unproven-method";
import { credential } from "./safety/credential";
import { destructiveCommand } from "./safety/destructive-command";
import { exfiltration } from "./safety/exfiltration";
import { invisibleCharacter } from "./safety/invisible-character";
import { obfuscation } from "./safety/obfuscation";
import { persistence } from "./safety/persistence";
import { promptInjection } from "./safety/prompt-injection";
import { remoteCode } from "./safety/remote-code";

/** Every built-in rule for a text. Of those that report the same sentence, the first wins. */
export const RULES: readonly Rule[] = [
  credential,
  invisibleCharacter,
  exfiltration,
  promptInjection,
  destructiveCommand,
  persistence,
  obfuscation,
  remoteCode,
  transientError,
  unprovenMethod,
  environmentFailure,
  negativeToolClaim,
  oneOffResidue,
  memoryLimit,
  missingFrontmatter,
  frontmatterSyntax,
  skillName,
  skillDescription,
  skillField,
  duplicateFrontmatter,
  skillBody,
  wrongNumber,
  missingLevel,
  missingRule,
  unknownCommand,
  filteredWording,
  tooLong,
  notDelivered,
  blockedSkill,
];
