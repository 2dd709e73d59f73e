/** OpenCode 1 does not tell its commands their session, so our plugin does. */
export function sessionVariable(agent: string): string {
  return `BRAKE_${agent.toUpperCase()}_SESSION`;
}
