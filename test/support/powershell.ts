const { TEST_POWERSHELL } = process.env;

export const hasPowerShell = Boolean(TEST_POWERSHELL);
export const POWERSHELL = TEST_POWERSHELL;
/** Keeps PowerShell off the network. */
export const OFFLINE = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };

/** Runs a line in the real PowerShell, as the agents do on Windows. */
export function powerShell(sandbox, line, { env = {}, ...options } = {}) {
  const args = ["-NoProfile", "-NonInteractive", "-Command", line];
  return sandbox.run(POWERSHELL, args, { env: { ...OFFLINE, ...env }, ...options });
}
