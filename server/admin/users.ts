/** Where the admin API takes a player, it takes the id of an app's user too. */
import { isAppUser, playerIdOf } from "../../actors/embedding/ids.ts";
import type { Services } from "../../actors/services.ts";
import type { OperatorStore, StudentAccount } from "../../actors/store.ts";
import { cleanName } from "../../protocol/names.ts";

/** What players are shown for a user who has yet to sign in, since an id is not for them. */
const UNKNOWN = "…";

/** The user comes first, so that nobody stands in for another by taking their id as a name. */
export async function accountOf(
  store: OperatorStore,
  typed: string,
): Promise<StudentAccount | undefined> {
  return await store.studentById(playerIdOf(typed)) ?? (await store.studentsLike(typed))[0];
}

/** For what format 2 stored without the app's id. The account has it once its owner has signed in. */
export async function userOf(store: OperatorStore, id?: string): Promise<string | undefined> {
  return id && isAppUser(id) ? (await store.studentById(id))?.user : undefined;
}

export async function nameOf(store: OperatorStore, typed: string): Promise<string> {
  return (await store.studentById(playerIdOf(typed)))?.name ?? typed;
}

interface Invited {
  readonly name: string;
  readonly id: string | null;
}

export async function invitedUser({ store }: Services, user: string): Promise<Invited> {
  const id = playerIdOf(user);
  return await store.studentById(id) ?? { name: UNKNOWN, id };
}

/** A text that is nobody's yet has no id, and stands for whoever comes by that name or as that user. */
export async function invited(services: Services, typed: string): Promise<Invited> {
  const mayBeName = !services.authenticate || "name" in cleanName(typed);
  return await accountOf(services.store, typed) ??
    (mayBeName ? { name: typed, id: null } : await invitedUser(services, typed));
}
