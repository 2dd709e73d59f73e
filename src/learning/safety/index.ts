import { RULES } from "../catalogue";
import type { Finding } from "../finding";
import type { Page } from "../text/page";
import { credentialFindings } from "./credential";
import { destructiveCommand } from "./destructive-command";
import { exfiltration } from "./exfiltration";
import { invisibleFindings } from "./invisible-character";
import { obfuscation, remoteCode } from "./obfuscation";
import { persistence } from "./persistence";
import { promptInjection } from "./prompt-injection";
import { threatFindings } from "./threat";

const THREATS = [exfiltration, promptInjection, destructiveCommand, persistence, obfuscation, remoteCode];

export function* safetyFindings(page: Page): Generator<Finding> {
  yield* credentialFindings(page);
  yield* invisibleFindings(page);
  for (const rule of THREATS) yield* threatFindings(page, rule, RULES[rule.id].instead);
}
