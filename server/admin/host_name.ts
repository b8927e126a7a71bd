import ipaddr from "ipaddr.js";
import { UserError } from "../node/user_error.ts";

/** A name of the admin port, as a request's `Host` has it. */
export function hostName(text: string): string {
  if (ipaddr.isValid(text)) return text;
  const name = URL.parse(text.includes("://") ? text : `http://${text}`)?.hostname;
  if (name) return name.replace(/\.$/, "");
  throw new UserError(`--admin-name takes a host name, such as parlor.example.org, not "${text}".`);
}
