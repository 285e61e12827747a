/** An error whose message is written for a player or an animator, and so is shown as it is. */
export class Refusal extends Error {}
