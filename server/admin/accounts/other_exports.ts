/** Students whom an earlier roster wrote in another way, or under another kind of number. */
import type { OperatorStore, Student, StudentAccount } from "../../../actors/store.ts";
import { paced } from "../../store/slices.ts";
import { emailKey, fullNameKey, numberKind } from "../../students/identity.ts";

interface Clue {
  readonly key: string;
  /** It counts even between two different numbers of one kind. */
  readonly strong: boolean;
}

function cluesOf(student: Student): Clue[] {
  const [name, email] = [fullNameKey(student), emailKey(student)];
  const byName = { key: `name ${name}`, strong: false };
  if (email === null) return [byName];
  const both = { key: `both ${email} ${name}`, strong: true };
  return [byName, { key: `email ${email}`, strong: false }, both];
}

/** Reads the accounts once, and gives a way to find those that one of `students` may have. */
export async function fromOtherExports(
  store: OperatorStore,
  students: readonly Student[],
): Promise<(student: Student) => StudentAccount[]> {
  // By clue and then by kind of number, so that many namesakes take linear time.
  const found = new Map<string, Map<number | null, StudentAccount[]>>();
  for await (const student of paced(students)) {
    for (const { key } of cluesOf(student)) found.set(key, new Map());
  }
  const accounts = await store.students((one) => cluesOf(one).some(({ key }) => found.has(key)));
  for await (const account of paced(accounts)) {
    const kind = numberKind(account);
    for (const { key } of cluesOf(account)) {
      const byKind = found.get(key);
      if (byKind?.has(kind)) byKind.get(kind)!.push(account);
      else byKind?.set(kind, [account]);
    }
  }
  return (student) => {
    const own = numberKind(student);
    return cluesOf(student).flatMap(({ key, strong }) =>
      [...found.get(key)!].flatMap(([kind, all]) =>
        strong || own === null || kind !== own ? all : []
      )
    );
  };
}
