/** OpenCode does not tell its commands their session, so our plugin does. */
export const SESSION_VARIABLE = "BRAKE_OPENCODE_SESSION";
