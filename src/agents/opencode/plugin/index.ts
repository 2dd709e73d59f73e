// Runs inside OpenCode. Version 1 and its forks call `server`, and version 2 calls `setup`.
import { server } from "./version-1";
import { setup } from "./version-2";

export default { id: "agent-brake", server, setup };
