// The command's entry point. It is built for old versions of Node too, so that it can say which one it needs.
import { OLDEST_NODE } from "../store/version";
import { runBundle } from "./code-cache";
import { EXIT } from "./exit";

/** Scripts and agents call these again and again, so each has a code cache of its own. */
const CALLED_OFTEN = ["check", "record", "reset", "observe", "context", "status", "lint", "plugin-chat"];

if (parseInt(process.versions.node) < OLDEST_NODE) {
  const found = `${process.execPath} is ${process.version}`;
  process.stderr.write(`brake: This command needs Node.js ${OLDEST_NODE} or later, and ${found}.\n`);
  process.exitCode = EXIT.failed;
} else {
  const use = CALLED_OFTEN.find((name) => name === process.argv[2]);
  runBundle("brake-main", use);
}
