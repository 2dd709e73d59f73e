export { speaker } from "../opencode/speaker";
