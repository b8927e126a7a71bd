/** What Linux tells of a process. */

/** The unit of the times in /proc, on every Linux. */
const TICK_MS = 10;

function statusField(pid: number, name: string): string {
  const status = Deno.readTextFileSync(`/proc/${pid}/status`);
  return new RegExp(`^${name}:\\s*(.*)$`, "m").exec(status)![1];
}

/** User and system time so far, of all its threads. */
export function cpuMs(pid: number): number {
  const stat = Deno.readTextFileSync(`/proc/${pid}/stat`);
  const [user, system] = stat.slice(stat.lastIndexOf(")") + 2).split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * TICK_MS;
}

export function rssBytes(pid: number): number {
  return parseInt(statusField(pid, "VmRSS")) * 1024;
}

export function peakRssBytes(pid: number): number {
  return parseInt(statusField(pid, "VmHWM")) * 1024;
}

export function descriptors(pid: number): number {
  return [...Deno.readDirSync(`/proc/${pid}/fd`)].length;
}

/** The first and the last of the cores that it may run on. */
export function outerCores(pid: number): [string, string] {
  const cores = statusField(pid, "Cpus_allowed_list").split(/[-,]/);
  return [cores[0], cores.at(-1)!];
}

export interface CpuUse {
  readonly wallMs: number;
  readonly serverMs: number;
  /** Of one core. */
  readonly serverPercent: number;
  readonly loadPercent: number;
}

/** The CPU that a server, and this process, use while `task` runs. */
export async function cpuDuring(pid: number, task: () => Promise<unknown>): Promise<CpuUse> {
  const before = { server: cpuMs(pid), load: cpuMs(Deno.pid), wall: performance.now() };
  await task();
  const wallMs = performance.now() - before.wall;
  const serverMs = cpuMs(pid) - before.server;
  const loadPercent = 100 * (cpuMs(Deno.pid) - before.load) / wallMs;
  return { wallMs, serverMs, serverPercent: 100 * serverMs / wallMs, loadPercent };
}
