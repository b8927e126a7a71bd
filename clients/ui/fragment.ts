/** Splits `#/<name>/<subject>`. A subject whose escapes are broken is taken as it stands. */
export function splitFragment(hash: string): { name: string; subject: string } {
  const [, name = "", subject = ""] = hash.split("/");
  try {
    return { name, subject: decodeURIComponent(subject) };
  } catch {
    return { name, subject };
  }
}
