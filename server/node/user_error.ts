/** A mistake of the user's, or a state of their files. The message is shown with no stack trace. */
export class UserError extends Error {
  /** Tells it from other errors in a log. */
  override readonly name = "UserError";
}
