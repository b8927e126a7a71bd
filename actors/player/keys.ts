/** The SSH keys that sign accounts in, and the server's own. */

export interface RememberedKey {
  readonly fingerprint: string;
  readonly createdAt: number;
}

export interface KeyStore {
  /** The server's host key: the first that was ever proposed. */
  hostKey(proposed: string): Promise<string>;
  /** A change of password ends them all. */
  keysOf(player: string): Promise<RememberedKey[]>;
  /** Only an account's newest keys are kept, as many as it may have devices. */
  rememberKey(player: string, fingerprint: string, date: number): Promise<void>;
  forgetKey(player: string, fingerprint: string): Promise<void>;
}
