/** Students whom an earlier roster wrote in another way, or under another kind of number. */
import type { OperatorStore, Student, StudentAccount } from "../../../actors/store.ts";
import { numberKey } from "../../../protocol/names.ts";
import { paced } from "../../store/slices.ts";
import { bareNumber, emailKey, fullNameKey, numberKind } from "../../students/identity.ts";

interface Clue {
  readonly key: string;
  /** It counts even between two different numbers of one kind. */
  readonly strong: boolean;
}

function cluesOf(student: Student): Clue[] {
  const [name, email, number] = [fullNameKey(student), emailKey(student), bareNumber(student)];
  const clues = [{ key: `name ${name}`, strong: false }];
  if (number) clues.push({ key: `numbered ${number} ${name}`, strong: true });
  if (email) {
    clues.push({ key: `email ${email}`, strong: false });
    clues.push({ key: `both ${email} ${name}`, strong: true });
  }
  return clues;
}

export interface OtherExports {
  /** Most names are known under other numbers, so this is likelier the same class than namesakes. */
  readonly renumbered: boolean;
  accountsLike(student: Student): StudentAccount[];
}

/** Fewer namesakes than this may be chance. */
const FEW_NAMES = 3;
/** Of one student of a class that is renumbered. */
const MOST_NAMESAKES = 100;

/** Reads the accounts once, and keeps those that one of `students` may have. */
export async function fromOtherExports(
  store: OperatorStore,
  students: readonly Student[],
): Promise<OtherExports> {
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
  const numbers = new Set(accounts.map(numberOf));
  const [names, known] = [new Set<string>(), new Set<string>()];
  for await (const student of paced(students)) {
    const [{ key }] = cluesOf(student);
    names.add(key);
    if (!numbers.has(numberOf(student)) && found.get(key)!.has(numberKind(student))) known.add(key);
  }
  const renumbered = known.size >= FEW_NAMES && 2 * known.size > names.size;
  function accountsLike(student: Student): StudentAccount[] {
    const own = numberKind(student);
    return cluesOf(student).flatMap(({ key, strong }) =>
      [...found.get(key)!].flatMap(([kind, all]) => {
        if (strong || own === null || kind !== own) return all;
        return renumbered ? all.slice(0, MOST_NAMESAKES) : [];
      })
    );
  }
  return { renumbered, accountsLike };
}

function numberOf({ number }: Student): string | null {
  return number && numberKey(number);
}
