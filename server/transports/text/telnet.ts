/** The telnet protocol (RFC 854), with options negotiated by the Q method (RFC 1143). */

export const TELNET = {
  EOF: 236,
  SE: 240,
  BREAK: 243,
  INTERRUPT: 244,
  ERASE_CHARACTER: 247,
  ERASE_LINE: 248,
  SB: 250,
  WILL: 251,
  WONT: 252,
  DO: 253,
  DONT: 254,
  IAC: 255,
} as const;

export const OPTION = { echo: 1, suppressGoAhead: 3, windowSize: 31 } as const;

/** The options that this side performs. With both, a terminal sends each key as it is pressed. */
export type OwnOption = typeof OPTION.echo | typeof OPTION.suppressGoAhead;

const { IAC, SB, SE, WILL, WONT, DO, DONT } = TELNET;

/** Commands that a terminal sends in place of a control key. */
const CONTROL_KEYS: Readonly<Record<number, Uint8Array>> = {
  [TELNET.EOF]: Uint8Array.of(0x04),
  [TELNET.BREAK]: Uint8Array.of(0x03),
  [TELNET.INTERRUPT]: Uint8Array.of(0x03),
  [TELNET.ERASE_CHARACTER]: Uint8Array.of(0x08),
  [TELNET.ERASE_LINE]: Uint8Array.of(0x15),
};

/** The option and four bytes of a window size, and one more to tell when there are too many. */
const KEPT_SUBNEGOTIATION_BYTES = 6;

export interface TelnetPeer {
  /** What the user typed. The bytes are valid only during the call. */
  data(bytes: Uint8Array): void;
  send(bytes: Uint8Array): void;
  /** Hears of each command. False means that there are too many, and none is owed a refusal. */
  admit(command: string): boolean;
  /** The client agreed to one of our options, or refused or ended it. */
  negotiated(): void;
  resized(columns: number, rows: number): void;
}

type Agreement = "no" | "yes" | "offered" | "withdrawn";
type Reading = "data" | "command" | "option" | "subnegotiation" | "subnegotiation_command";

export class Telnet {
  /** The client has answered a negotiation, so it will not show the next one as garbage. */
  spoken = false;
  /** The client has agreed to an option, or asked for one: it is a terminal, not a script. */
  willing = false;
  /** How long the subnegotiation in progress has run. Only its first bytes are kept. */
  subnegotiationBytes = 0;

  readonly #peer: TelnetPeer;
  #reading: Reading = "data";
  #verb = 0;
  #subnegotiation: number[] = [];
  #windowSize: Agreement = "offered";
  /** `wanted` stands in for the Q method's queue: it is acted on once an answer has come. */
  readonly #own: Record<OwnOption, { agreement: Agreement; wanted: boolean }> = {
    [OPTION.echo]: { agreement: "no", wanted: false },
    [OPTION.suppressGoAhead]: { agreement: "no", wanted: false },
  };

  constructor(peer: TelnetPeer) {
    this.#peer = peer;
  }

  /** Asks for the window size and nothing else, since `nc` prints what it cannot read. */
  open(): void {
    this.#send(DO, OPTION.windowSize);
  }

  agreement(option: OwnOption): Agreement {
    return this.#own[option].agreement;
  }

  /** Offers an option, or withdraws it. */
  want(option: OwnOption, wanted: boolean): void {
    const own = this.#own[option];
    own.wanted = wanted;
    if (own.agreement !== (wanted ? "no" : "yes")) return;
    own.agreement = wanted ? "offered" : "withdrawn";
    this.#send(wanted ? WILL : WONT, option);
  }

  /** Withdraws every option without waiting for answers that are still due. */
  close(): void {
    for (const option of [OPTION.echo, OPTION.suppressGoAhead]) {
      if (this.#own[option].agreement === "offered") this.#own[option].agreement = "yes";
      this.want(option, false);
    }
  }

  read(bytes: Uint8Array): void {
    for (let index = 0; index < bytes.length; index++) {
      if (this.#reading !== "data") {
        this.#take(bytes[index]);
        continue;
      }
      const command = bytes.indexOf(IAC, index);
      const end = command === -1 ? bytes.length : command;
      if (end > index) this.#peer.data(bytes.subarray(index, end));
      if (command !== -1) this.#reading = "command";
      index = end;
    }
  }

  #take(byte: number): void {
    const reading = this.#reading;
    this.#reading = "data";
    if (reading === "command") this.#command(byte);
    else if (reading === "option") this.#negotiate(this.#verb, byte);
    else if (reading === "subnegotiation" && byte === IAC) this.#reading = "subnegotiation_command";
    else if (reading === "subnegotiation" || byte === IAC) {
      this.#reading = "subnegotiation";
      if (this.subnegotiationBytes++ < KEPT_SUBNEGOTIATION_BYTES) this.#subnegotiation.push(byte);
    } else {
      this.#endSubnegotiation();
      if (byte !== SE) this.#command(byte);
    }
  }

  #command(byte: number): void {
    if (byte === IAC || byte < TELNET.EOF) this.#peer.data(Uint8Array.of(byte));
    else if (byte === SB) this.#reading = "subnegotiation";
    else if (byte >= WILL) {
      this.#verb = byte;
      this.#reading = "option";
    } else if (byte in CONTROL_KEYS) this.#peer.data(CONTROL_KEYS[byte]);
    else this.#peer.admit(`IAC ${byte}`);
  }

  #endSubnegotiation(): void {
    const [option, ...size] = this.#subnegotiation;
    this.#subnegotiation = [];
    this.subnegotiationBytes = 0;
    this.#peer.admit(`IAC SB ${option}`);
    if (option !== OPTION.windowSize || size.length !== 4) return;
    this.#peer.resized(size[0] << 8 | size[1], size[2] << 8 | size[3]);
  }

  #negotiate(verb: number, option: number): void {
    const admitted = this.#peer.admit(`IAC ${verb} ${option}`);
    const positive = verb === WILL || verb === DO;
    const aboutOurs = verb === DO || verb === DONT;
    this.spoken = true;
    this.willing ||= positive;
    if (!aboutOurs && option === OPTION.windowSize) {
      const unasked = this.#windowSize === (positive ? "no" : "yes");
      if (unasked && admitted) this.#send(positive ? DO : DONT, option);
      this.#windowSize = positive ? "yes" : "no";
    } else if (aboutOurs && this.#isUnderWay(option)) this.#settle(option, positive);
    else if (positive && admitted) this.#send(aboutOurs ? WONT : DONT, option);
  }

  #isUnderWay(option: number): option is OwnOption {
    return option in this.#own && this.agreement(option as OwnOption) !== "no";
  }

  #settle(option: OwnOption, agreed: boolean): void {
    const own = this.#own[option];
    const before = own.agreement;
    if (before === "yes" && agreed) return;
    if (before === "yes") this.#send(WONT, option);
    own.agreement = before === "offered" && agreed ? "yes" : "no";
    // A refused offer is not made again, or the two sides would never fall silent.
    if (agreed || before === "withdrawn") this.want(option, own.wanted);
    this.#peer.negotiated();
  }

  #send(verb: number, option: number): void {
    this.#peer.send(Uint8Array.of(IAC, verb, option));
  }
}
