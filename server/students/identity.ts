/** What shows that two rosters speak of one student, though their columns differ. */
import type { Student } from "../../actors/store.ts";
import { nameKey, numberKey, searchKey, withPlainApostrophes } from "../../protocol/names.ts";
import { EMAIL, headingKey, NUMBERS } from "./headings.ts";

/** As a student would type it: `Silva, Ana` is `Ana Silva`, and the padded `王 芳` is `王芳`. */
export function plainName(fullName: string): string {
  return withPlainApostrophes(fullName)
    .replace(/(?<=\p{sc=Han})[\s,，]+(?=\p{sc=Han})/gu, "")
    .replace(/,(?=\s*(Jr|Sr|II|III|IV)\.?\s*(,|$))/gi, " ")
    .split(/[,，]/).reverse().join(" ").replace(/\s+/g, " ").trim();
}

export function fullNameKey({ fullName }: Student): string {
  return nameKey(plainName(fullName));
}

/** Accents aside. A family may share an address, so under one nothing less will do. */
export function namedTheSame(one: Student, other: Student): boolean {
  return searchKey(fullNameKey(one)) === searchKey(fullNameKey(other));
}

/** One name is the other with words added. Pupils of two classes, each numbered from 1, may share the first. */
export function namedAlike(one: Student, other: Student): boolean {
  const [shorter, longer] = [one, other]
    .map((student) => searchKey(fullNameKey(student)).split(" "))
    .sort((a, b) => a.length - b.length);
  return shorter[0] === longer[0] && shorter.every((word) => longer.includes(word));
}

/** Each kind of number that a row has. A kind is a place in `NUMBERS`. */
function numbersOf({ columns }: Student): Map<number, string> {
  const cells = Object.entries(columns).map(([heading, cell]) => [headingKey(heading), cell]);
  return new Map(NUMBERS.flatMap((pattern, kind) => {
    const found = cells.find(([key, cell]) =>
      pattern.test(key) && (pattern === EMAIL ? /@/ : /[\p{L}\p{N}]/u).test(cell)
    );
    return found ? [[kind, numberKey(found[1])]] : [];
  }));
}

/** The kind of the student's own number, the likeliest lowest. Unknown headings are one kind. */
export function numberKind({ number, columns }: Student): number | null {
  if (number === null) return null;
  if (number.includes("@")) return NUMBERS.indexOf(EMAIL);
  const keys = Object.keys(columns).filter((heading) => columns[heading] === number).map(
    headingKey,
  );
  const kind = NUMBERS.findIndex((pattern) => keys.some((key) => pattern.test(key)));
  return kind < 0 ? NUMBERS.length : kind;
}

/** What is left of a number whose dots, hyphens and leading zeros one export has and another lacks. */
export function bareNumber({ number }: Student): string | null {
  return number && nameKey(number).replace(/[./ -]/g, "").replace(/^0+(?=.)/, "");
}

export function emailKey(student: Student): string | null {
  return numbersOf(student).get(NUMBERS.indexOf(EMAIL)) ?? null;
}

/** The likeliest kind that both have decides, since siblings may share an e-mail address. */
export function shareNumber(one: Student, other: Student): boolean {
  const theirs = numbersOf(other);
  const common = [...numbersOf(one)].find(([kind]) => theirs.has(kind));
  return common !== undefined && theirs.get(common[0]) === common[1];
}
