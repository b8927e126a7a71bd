/** Which of a roster's students have an account, and the logins of those who have none. */
import { isDeepStrictEqual } from "node:util";
import { passesForBot } from "../../../actors/connection/bot_look_alikes.ts";
import type { OperatorStore, StudentAccount } from "../../../actors/store.ts";
import type { Problem } from "../../../protocol/admin_accounts.ts";
import { isRefusal } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { cleanName, nameKey, numberKey, withSuffix } from "../../../protocol/names.ts";
import { skeletonOf } from "../../store/look_alikes.ts";
import { letOthersRun, paced } from "../../store/slices.ts";
import {
  bareNumber,
  emailKey,
  fullNameKey,
  namedAlike,
  namedTheSame,
  numberKind,
  plainName,
  shareNumber,
} from "../../students/identity.ts";
import { shown } from "../errors.ts";
import { fromOtherExports } from "./other_exports.ts";
import type { Listed } from "./roster.ts";

const TELL_APART =
  'To tell them apart, choose the "key" column of their numbers, or give a "login".';

export interface Planned extends Listed {
  /** The login. */
  readonly name: string;
  readonly account?: StudentAccount;
}

/** `logins` are those that the teacher chose, by row. */
export async function plan(
  store: OperatorStore,
  students: readonly Listed[],
  logins: ReadonlyMap<number, string>,
): Promise<{ planned: Planned[]; problems: Problem[] }> {
  const [planned, problems, fresh]: [Planned[], Problem[], Listed[]] = [[], [], []];
  const firstRows = new Map<string, number>();
  const claimed = new Set<string>();
  const [numbered, bare] = [true, false].map((has) =>
    students.filter(({ fullName, number }) => fullName !== "" && (number !== null) === has)
  );
  const { renumbered, accountsLike } = await fromOtherExports(store, students);
  const namesakes = Map.groupBy(bare, fullNameKey);

  /** The student's account, if any, or what is in doubt. */
  async function accountOf(student: Listed): Promise<StudentAccount | string | undefined> {
    const { row, fullName, number } = student;
    const login = logins.get(row);
    const key = JSON.stringify(
      number ? numberKey(number) : [fullNameKey(student), login, student.columns],
    );
    if (firstRows.has(key)) {
      return number
        ? `Row ${firstRows.get(key)} has the number ${shown(number)} too.`
        : `Row ${firstRows.get(key)} has the name ${shown(fullName)} too. ${TELL_APART}`;
    }
    firstRows.set(key, row);
    const like = [
      ...await store.studentsLike(login ?? fullName, student),
      ...accountsLike(student),
    ];
    const known = [...new Map(like.map((one) => [one.id, one])).values()];
    const isChosen = ({ name }: StudentAccount): boolean => nameKey(name) === nameKey(login ?? "");
    const own = number &&
      known.find((one) => one.number && numberKey(one.number) === numberKey(number));
    if (own) {
      const agrees = number.includes("@") ? namedTheSame : namedAlike;
      if (isChosen(own) || agrees(own, student)) return own;
      return `The number ${shown(number)} is that of ${shown(own.fullName)}. If this is the same ` +
        `student, give the "login" ${shown(own.name)}. If not, choose another "key".`;
    }
    const kind = numberKind(student);
    const isNamesake = (one: StudentAccount): boolean => fullNameKey(one) === fullNameKey(student);
    const email = emailKey(student);
    const agreesFurther = (one: StudentAccount): boolean =>
      renumbered || bareNumber(one) === bareNumber(student) ||
      email !== null && emailKey(one) === email;
    // Another number of the same kind is another student's, unless more than the name agrees.
    const possible = known.filter(({ id }) => !claimed.has(id)).filter((one) =>
      number && numberKind(one) === kind
        ? isNamesake(one) && agreesFurther(one)
        : isNamesake(one) || shareNumber(one, student)
    );
    if (login) return possible.find(isChosen);
    const linked = possible.filter((one) =>
      shareNumber(one, student) && namedTheSame(one, student)
    );
    if (linked.length === 1) return linked[0];
    const fitting = possible.filter((one) => isNamesake(one) && !(number && one.number));
    if (fitting.length === 0 && possible.length > 0) return sameStudent(possible[0]);
    const same = fitting.filter(({ columns }) => isDeepStrictEqual(columns, student.columns));
    if (same.length === 1) return same[0];
    const hasTwin = !number && namesakes.get(fullNameKey(student))!.length > 1;
    if (fitting.length <= (hasTwin ? 0 : 1)) return fitting[0];
    return `Several students are called ${shown(fullName)}. ${TELL_APART}`;
  }

  // Those with a number go first, so that nobody takes their account by its name.
  for await (const student of paced([...numbered, ...bare])) {
    const account = await accountOf(student);
    if (typeof account === "string") problems.push({ row: student.row, message: account });
    else if (!account) fresh.push(student);
    else if (claimed.has(account.id)) {
      problems.push({ row: student.row, message: `Another row is ${shown(account.name)} too.` });
    } else {
      claimed.add(account.id);
      planned.push({ ...student, name: account.name, account });
    }
  }

  const maker = new LoginMaker(store);
  // A login that is made must not take one that was chosen, or another student's own name.
  const rank = ({ row, fullName }: Listed): number =>
    logins.has(row) ? 0 : plainName(fullName).length <= LIMITS.nameLength ? 1 : 2;
  for await (const student of paced(fresh.sort((a, b) => rank(a) - rank(b) || a.row - b.row))) {
    const login = logins.get(student.row);
    const made = await (login ? maker.take(login) : maker.make(student.fullName));
    if (typeof made === "string") problems.push({ row: student.row, message: made });
    else planned.push({ ...student, ...made });
  }
  return { planned: planned.sort((a, b) => a.row - b.row), problems };
}

function sameStudent({ name, fullName, number }: StudentAccount): string {
  return `${shown(fullName)}${
    number ? `, ${shown(number)},` : ""
  } has an account. If this is the ` +
    `same student, give the "login" ${shown(name)}. If not, give another "login".`;
}

class LoginMaker {
  readonly #taken = new Set<string>();
  /** The last suffix that was tried, so that many namesakes take linear time. */
  readonly #suffixes = new Map<string, number>();

  constructor(private readonly store: OperatorStore) {}

  /** The name as it will be shown, or why it will not do. */
  async take(typed: string): Promise<{ name: string } | string> {
    const cleaned = checkedLogin(typed);
    if (typeof cleaned === "string") return cleaned;
    const { name } = cleaned;
    // As in the store, names in plain ASCII may have one skeleton, but no other name may share it.
    const [key, any, odd] = [
      `key ${nameKey(name)}`,
      `any ${skeletonOf(name)}`,
      `odd ${skeletonOf(name)}`,
    ];
    const plain = /^[ -~]*$/.test(name);
    const taken = this.#taken.has(key) || this.#taken.has(plain ? odd : any);
    if (taken || !await this.store.isNameFree(name)) {
      return `The login ${shown(name)} is in use, or looks like one that is.`;
    }
    this.#taken.add(key).add(any).add(plain ? any : odd);
    return cleaned;
  }

  /** The full name, or else its first and last words, or else those with a count. */
  async make(fullName: string): Promise<{ name: string } | string> {
    const whole = plainName(fullName);
    const words = whole.split(" ");
    const ends = words.length > 1 ? `${words[0]} ${words.at(-1)}` : words[0];
    const short = [...ends].slice(0, LIMITS.nameLength).join("");
    if (isRefusal(cleanName(short))) return `${shown(fullName)} is no name.`;
    let made = await this.take(whole);
    if (typeof made === "string") made = await this.take(short);
    while (typeof made === "string") {
      const suffix = (this.#suffixes.get(short) ?? 1) + 1;
      this.#suffixes.set(short, suffix);
      if (suffix % 25 === 0) await letOthersRun();
      made = await this.take(withSuffix(short, String(suffix)));
    }
    return made;
  }
}

export function checkedLogin(typed: string): { name: string } | string {
  const cleaned = cleanName(typed);
  if (!isRefusal(cleaned)) {
    return passesForBot(cleaned.name) ? `${shown(typed)} is kept for a bot.` : cleaned;
  }
  return cleaned.refused === "too_long"
    ? `${shown(typed)} has more than ${LIMITS.nameLength} characters.`
    : `${shown(typed)} is no name.`;
}
