import { TELNET } from "./telnet_codes.ts";

type Agreement = "no" | "yes" | "offered" | "withdrawn";

/** The options of one side of a connection, negotiated by the Q method (RFC 1143) so as never to loop. */
export class TelnetOptions {
  readonly #yes: number;
  readonly #no: number;
  /** `wanted` stands in for the Q method's queue: it is acted on once an answer has come. */
  readonly #options = new Map<number, { agreement: Agreement; wanted: boolean }>();

  constructor(
    side: "ours" | "theirs",
    private readonly send: (verb: number, option: number) => void,
  ) {
    [this.#yes, this.#no] = side === "ours" ? [TELNET.WILL, TELNET.WONT] : [TELNET.DO, TELNET.DONT];
  }

  isOn(option: number): boolean {
    return this.#options.get(option)?.agreement === "yes";
  }

  /** Asks for an option, or for its end. One that was refused is asked for again only after that. */
  want(option: number, wanted: boolean): void {
    const own = this.#options.get(option) ?? { agreement: "no", wanted: false };
    if (own.wanted === wanted) return;
    this.#options.set(option, own);
    own.wanted = wanted;
    this.#pursue(option);
  }

  /** Ends an option without waiting for an answer that is still due. */
  drop(option: number): void {
    const own = this.#options.get(option);
    if (own?.agreement === "offered") own.agreement = "yes";
    this.want(option, false);
  }

  /** The client's word on an option. Unless `mayAnswer`, it has said too much to be owed a reply. */
  hear(option: number, agreed: boolean, mayAnswer: boolean): void {
    const own = this.#options.get(option);
    const before = own?.agreement ?? "no";
    if (!own || before === "no") {
      if (agreed && own?.wanted) own.agreement = "yes";
      if (agreed && mayAnswer) this.send(own?.wanted ? this.#yes : this.#no, option);
      return;
    }
    if (before === "yes" && agreed) return;
    if (before === "yes" && mayAnswer) this.send(this.#no, option);
    own.agreement = before === "offered" && agreed ? "yes" : "no";
    if (agreed || before === "withdrawn") this.#pursue(option);
  }

  #pursue(option: number): void {
    const own = this.#options.get(option)!;
    if (own.agreement !== (own.wanted ? "no" : "yes")) return;
    own.agreement = own.wanted ? "offered" : "withdrawn";
    this.send(own.wanted ? this.#yes : this.#no, option);
  }
}
