/** One value in the browser's storage. Where storage is refused, the page does without. */
interface Slot {
  get(): string | null;
  set(value: string | null): void;
}

export function slot(storage: "localStorage" | "sessionStorage", name: string): Slot {
  const key = `parlor.${name}`;
  return {
    get() {
      try {
        return globalThis[storage].getItem(key);
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value === null) globalThis[storage].removeItem(key);
        else globalThis[storage].setItem(key, value);
      } catch { /* Nothing is kept, and the page still works. */ }
    },
  };
}
