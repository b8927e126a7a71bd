/** The page's sounds, which are made here from tones and noise. */
import type { Sound } from "../../games/contract/board.ts";
import { slot } from "../ui/storage.ts";

export type PageSound = Sound | "count" | "go" | "turn" | "win" | "lose" | "chat";

/** A wave that glides from one pitch to another. For noise, the pitch is that of a filter. */
type Note = readonly [wave: OscillatorType | "noise", fromHz: number, toHz: number, ms: number];

const tune = (ms: number, ...pitches: number[]): Note[] =>
  pitches.map((hz) => ["triangle", hz, hz, ms]);

/** Each is played note after note. */
const SOUNDS: Readonly<Record<PageSound, readonly Note[]>> = {
  tap: [["sine", 420, 180, 70]],
  whoosh: [["noise", 500, 2400, 160]],
  splash: [["noise", 3200, 500, 300]],
  hit: [["square", 190, 70, 160]],
  blast: [["noise", 900, 60, 450]],
  gain: tune(70, 988, 1319),
  door: [["triangle", 150, 260, 180]],
  count: tune(140, 440),
  go: tune(320, 880),
  turn: tune(90, 587, 784),
  win: tune(130, 523, 659, 784, 1047),
  lose: tune(190, 392, 330, 262),
  chat: [["sine", 740, 880, 80]],
};

const VOLUME = 0.16;
/** A crowd's moves do not pile up into a roar. */
const REPEAT_GAP_MS = 60;

const mutedSlot = slot("localStorage", "muted");
const playedAt = new Map<PageSound, number>();
let muted: boolean | undefined;
let audio: AudioContext | undefined;

export function isMuted(): boolean {
  return muted ??= mutedSlot.get() !== null;
}

export function setMuted(value: boolean): void {
  muted = value;
  mutedSlot.set(value ? "yes" : null);
}

/** Browsers allow sound only after a click or a key, so the output is opened at one. */
export function prepareSound(): void {
  const open = (): void => void (isMuted() || (audio ??= new AudioContext()).resume());
  for (const type of ["click", "keyup"]) addEventListener(type, open);
}

export function playSound(sound: PageSound): void {
  if (isMuted() || audio?.state !== "running") return;
  const now = performance.now();
  if (now - (playedAt.get(sound) ?? -Infinity) < REPEAT_GAP_MS) return;
  playedAt.set(sound, now);
  let at = audio.currentTime;
  for (const note of SOUNDS[sound]) at = playNote(audio, note, at);
}

/** Returns when the note ends. */
function playNote(audio: AudioContext, [wave, fromHz, toHz, ms]: Note, start: number): number {
  const end = start + ms / 1000;
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
  const source = wave === "noise" ? noise(audio, ms) : new OscillatorNode(audio, { type: wave });
  const pitched = source instanceof OscillatorNode ? source : new BiquadFilterNode(audio);
  if (pitched !== source) source.connect(pitched);
  pitched.frequency.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz, end);
  pitched.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(end);
  return end;
}

function noise(audio: AudioContext, ms: number): AudioBufferSourceNode {
  const length = Math.ceil(audio.sampleRate * ms / 1000);
  const buffer = audio.createBuffer(1, length, audio.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length }, () => Math.random() * 2 - 1), 0);
  return new AudioBufferSourceNode(audio, { buffer });
}
