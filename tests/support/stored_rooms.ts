import type { Store } from "../../actors/store.ts";

/** Every open room that is awake, read whole. */
export async function storedRooms(store: Store) {
  return await Promise.all(
    (await store.openRooms()).map(async ({ id }) => (await store.openRoom(id))!),
  );
}
