/** What the admin API says of accounts. */
import { z } from "zod";

export const account = z.object({
  name: z.string(),
  seenAt: z.number().nullable().describe("Milliseconds since 1970. Null if it never signed in"),
}).meta({ id: "Account" });

export const credentials = z.object({ name: z.string(), password: z.string() })
  .meta({ id: "Credentials" });

export const enrolment = z.object({
  items: z.array(credentials.partial({ password: true }))
    .describe("The new accounts. Passwords are given this once, and not in a preview"),
  existing: z.array(z.string()).describe("The names that had an account, which is left as it was"),
}).meta({ id: "Enrolment" });

export type Account = z.infer<typeof account>;
export type Credentials = z.infer<typeof credentials>;
export type Enrolment = z.infer<typeof enrolment>;
