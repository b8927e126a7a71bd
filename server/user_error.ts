/** A mistake of the user's, or a state of their files. The message is shown with no stack trace. */
export class UserError extends Error {
  override readonly name = "UserError";
}
