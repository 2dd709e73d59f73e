import { join } from "node:path";
import { BRAKE, ROOT } from "./sandbox";

/** Runs `brake` as if on another system: it decides as it would there, with this machine's paths and programs. */
export function brakeOn(platform, sandbox, args, { env = {}, script = BRAKE, ...options } = {}) {
  const preload = ["--require", join(ROOT, "test/fixtures/as-platform.cjs")];
  return sandbox.run(process.execPath, [...preload, script, ...args], {
    env: { AS_PLATFORM: platform, USERPROFILE: sandbox.home, ...env },
    ...options,
  });
}
