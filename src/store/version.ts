import { version } from "../../package.json";

export const VERSION: string = version;

/** The version of everything that we store. A change that an older reader would misread needs a new one. */
export const FORMAT = 1;

/** The oldest major version of Node.js that can run us. */
export const OLDEST_NODE = 20;
