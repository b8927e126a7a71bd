/** A check for zod, out of a function of the platform's that throws on a text that it cannot use. */
export function isTakenBy(use: (text: string) => unknown): (text: string) => boolean {
  return (text) => {
    try {
      return Boolean(use(text));
    } catch {
      return false;
    }
  };
}
