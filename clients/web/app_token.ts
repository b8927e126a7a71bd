/** An app that Parlor is part of ends its links with `token=`. It must not stay in the address. */
export function takeAppToken(): string | null {
  const found = /(?:(?<=^#)|&)(token=[^&]*)$/.exec(location.hash);
  if (!found) return null;
  history.replaceState(null, "", location.hash.slice(0, found.index));
  return new URLSearchParams(found[1].replaceAll("+", "%2B")).get("token");
}
