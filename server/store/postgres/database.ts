/** Connections to PostgreSQL, and what their failures mean. */
import postgres, { PostgresError, type Sql } from "postgres";
import { UserError } from "../../node/user_error.ts";
import { numbered, type SqlValue, type SqlValues } from "../sql.ts";

export type Values = SqlValues<SqlValue | readonly string[]>;

/** Runs one statement. */
export type Query = <Row>(text: string, values?: Values) => Promise<Row[]>;

export interface PoolOptions {
  /** With 1, statements take effect in the order that they were sent. */
  readonly connections: number;
  /** 0 is no limit. */
  readonly timeoutMs: number;
}

const CONNECT_TIMEOUT_SECONDS = 3;
const CANCEL_TIMEOUT_SECONDS = 1;
const RECONNECT_SECONDS = 0.1;
/** How early a timer may fire. */
const TIMER_SLACK_MS = 50;
const INT8 = 20;

const HOST = String.raw`(\[[\da-f:.]+\]|[^\s/?#@:,]*)(:\d+)?`;
/** Strict about `@`, so that no part of a password is ever taken for a host, and shown as one. */
const DATABASE_URL = new RegExp(
  `^postgres(ql)?://([^/?#@]*@)?${HOST}(,${HOST})*([/?][^@]*)?$`,
  "i",
);

/** Codes of failures that come before a statement is sent. 57P03: starting up or shutting down. */
const NEVER_SENT = ["ECONNREFUSED", "ENOTFOUND", "EHOSTUNREACH", "CONNECT_TIMEOUT", "57P03"];
/** A serialization failure, and a deadlock. */
const CONFLICTS = ["40001", "40P01"];
/** A prepared statement is missing, or there already. */
const POOLER_TROUBLE = ["26000", "42P05"];

export class Pool {
  readonly #sql: Sql;
  readonly #timeoutMs: number;
  /** How often the server has warned that it stopped waiting for a standby. */
  #unconfirmed = 0;

  constructor(url: string, { connections, timeoutMs }: PoolOptions) {
    this.#timeoutMs = timeoutMs || Infinity;
    try {
      if (!DATABASE_URL.test(url)) throw new SyntaxError();
      this.#sql = postgres(url, {
        max: connections,
        connect_timeout: CONNECT_TIMEOUT_SECONDS,
        query_timeout: timeoutMs / 1000,
        cancel_timeout: CANCEL_TIMEOUT_SECONDS,
        backoff: () => RECONNECT_SECONDS,
        // Recycled connections would gain nothing, and their timers outlive a closed pool.
        max_lifetime: 0,
        fetch_types: false,
        // Whatever the URL says: the library takes a standby for "read-write".
        target_session_attrs: "primary",
        onnotice: ({ routine }) => void (routine === "SyncRepWaitForLSN" && this.#unconfirmed++),
        connection: { application_name: "parlor" },
        types: { int8: { to: INT8, from: [INT8], parse: Number, serialize: String } },
      }) as unknown as Sql;
    } catch (error) {
      if (/^E[A-Z]+$/.test(codeOf(error))) {
        throw new UserError(
          `Cannot read a file that --database names: ${(error as Error).message}`,
        );
      }
      // The cause is left out, since it may quote the URL.
      throw new UserError(
        "--database takes a URL such as postgres://user:password@host:5432/parlor. " +
          "Percent-encode any @ / ? # or % in the password.",
      );
    }
  }

  /**
   * A statement that is cancelled while its commit waits for a standby succeeds, with a warning that
   * the server may be set not to send. A failover would lose it, so here it fails.
   */
  readonly query: Query = async <Row>(text: string, values?: Values) => {
    const [unconfirmed, sentAt] = [this.#unconfirmed, performance.now()];
    const rows = await queryOn(this.#sql)<Row>(text, values);
    if (
      this.#unconfirmed > unconfirmed ||
      performance.now() - sentAt >= this.#timeoutMs - TIMER_SLACK_MS
    ) {
      const error = new Error("it did not confirm in time, as when a synchronous standby is away");
      throw Object.assign(error, { code: "UNCONFIRMED" });
    }
    return rows;
  };

  /** Where it leads, with no secret in it. */
  get label(): string {
    const { host, port, database } = this.#sql.options;
    return `${host.map((name, index) => `${name}:${port[index]}`)}/${database}`;
  }

  /** Not for a running node: one that paused inside a transaction would hold up all the others. */
  async transaction<Outcome>(work: (query: Query) => Promise<Outcome>): Promise<Outcome> {
    return await this.#sql.begin((sql) => work(queryOn(sql))) as Outcome;
  }

  /** Turns a failure at the start into what to do about it. Bugs pass through. */
  explain(error: unknown): unknown {
    if (error instanceof UserError || codeOf(error) === "") return error;
    const why = codeOf(error) === "CONNECTION_DESTROYED"
      ? "no primary answers there"
      : (error as Error).message || codeOf(error);
    const advice = POOLER_TROUBLE.includes(codeOf(error))
      ? "Behind a pooler in transaction mode, add ?prepare=false&max_pipeline=1 to"
      : "Check";
    return new UserError(`Cannot use PostgreSQL at ${this.label}: ${why}. ${advice} --database.`);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#sql.end({ timeout: CANCEL_TIMEOUT_SECONDS });
  }
}

/** Whether a statement that failed with this error is known to have changed nothing. */
export function changedNothing(error: unknown): boolean {
  return NEVER_SENT.includes(codeOf(error)) ||
    error instanceof PostgresError && error.severity === "ERROR";
}

/** Whether it lost a race with another node's statement, and may succeed if it is made anew. */
export function isConflict(error: unknown): boolean {
  return CONFLICTS.includes(codeOf(error));
}

/** PostgreSQL's text holds neither a NUL nor half a surrogate pair, and a player can type both. */
export function storable(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(storable);
  return typeof value === "string" ? value.toWellFormed().replaceAll("\0", "\uFFFD") : value;
}

function queryOn(sql: Pick<Sql, "unsafe">): Query {
  return async <Row>(statement: string, values?: Values) => {
    // A script has no values, and its dollar signs are its own.
    const { text, names } = values ? numbered(statement, "$") : { text: statement, names: [] };
    const bound = names.map((name) => storable(values![name]));
    return [...await sql.unsafe(text, bound as string[], { prepare: true })] as Row[];
  };
}

function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}
