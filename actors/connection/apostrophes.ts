/** Phones and word processors curl the apostrophe, and some keyboards give an accent for it. */
export function withPlainApostrophes(name: string): string {
  return name.replace(/[‘’ʼ´`＇]/g, "'");
}
