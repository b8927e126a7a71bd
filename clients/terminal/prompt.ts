export interface Prompt {
  /** The key of a string. */
  readonly label: string;
  readonly text?: string;
  /** Shown as stars. */
  readonly secret?: boolean;
  /** Stands in place of the screen while the prompt is open. */
  help?(columns: number): readonly string[];
  /** It stays closed after a refusal, since the keys are needed for play. */
  readonly once?: boolean;
  /** If it is refused, the prompt opens again with its text. */
  submit(text: string): Promise<unknown> | void;
}
