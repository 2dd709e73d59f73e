// The hook's entry point. It is built for old versions of Node too, so that one which cannot run the rest leaves a fault.
import { appendFileSync } from "fs";
import { OLDEST_NODE } from "../store/version";
import { runBundle } from "./code-cache";

try {
  if (parseInt(process.versions.node) < OLDEST_NODE) throw new Error(`it needs Node.js ${OLDEST_NODE} or later`);
  runBundle("hook-main");
} catch (error) {
  const fault = `${new Date().toISOString()} the hook cannot start under Node ${process.version}: ${String(error)}\n`;
  try {
    appendFileSync(`${process.env.BRAKE_HOME ?? __dirname}/faults.log`, fault);
  } catch {
    process.stderr.write(fault);
  }
}
