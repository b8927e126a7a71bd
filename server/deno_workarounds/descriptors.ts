/**
 * Whether the process could open `wanted` more files or sockets. Deno does not report an accept that
 * failed for want of one, and never accepts on that port again, so only trying tells.
 */
export function hasDescriptors(wanted: number): boolean {
  using opened = new DisposableStack();
  try {
    for (let count = 0; count < wanted; count++) {
      opened.use(Deno.openSync(new URL(import.meta.url)));
    }
    return true;
  } catch (error) {
    return !(error as Error).message.includes("Too many open files");
  }
}
