/** A countdown as `m:ss`, rounded up so that it shows 0:00 only at the end. */
export function clockFace(msLeft: number): string {
  const seconds = Math.ceil(msLeft / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
