import { likeOpenCode } from "../opencode";

/** Its VS Code extension runs the same program as its command line. */
export const kilo = likeOpenCode({
  id: "kilo",
  title: "Kilo Code",
  tried: ["7.7.9"],
  projectFolders: [".kilo", ".kilocode"],
});
