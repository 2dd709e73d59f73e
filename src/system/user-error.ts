/** A refusal whose message is for the user: front ends show it as it is, without a stack. */
export class UserError extends Error {}
