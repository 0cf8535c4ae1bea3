import { firstWhere } from '../../sims/core/lists.ts';
import type { Run } from '../../sims/core/run.ts';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
/** Play lingers at a moment so that its caption can be read, unless there are too many to stop for. */
const LINGER_MS = 1400;
const MOST_MOMENTS_TO_LINGER = 24;

/** What playback moves. */
export interface Reel {
  run: () => Run;
  step: () => number;
  stepsPerSecond: () => number;
  show: (step: number) => void;
}

/** A stretch to play within a set time, such as a lesson's run up to its deciding moment. */
export interface Passage {
  toStep: number;
  durationMs: number;
}

export const nextMoment = ({ moments }: Run, step: number): number | undefined =>
  moments[firstWhere(moments.length, (index) => moments[index]!.step > step)]?.step;

export const previousMoment = ({ moments }: Run, step: number): number | undefined =>
  moments[firstWhere(moments.length, (index) => moments[index]!.step >= step) - 1]?.step;

/** Moves a reel on, frame by frame. Off screen it stays "playing", but time stands still. */
export class Playback {
  speed = 1;
  playing = false;
  passage: Passage | undefined;
  private visible = true;
  private frame: number | undefined;

  constructor(
    private readonly reel: Reel,
    private readonly changed: () => void,
  ) {}

  play(passage?: Passage): void {
    this.set(true, passage);
  }

  pause(): void {
    if (this.playing) this.set(false);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.changed();
  }

  setVisible(visible: boolean): void {
    this.visible = visible;
    this.set(this.playing, this.passage);
  }

  private set(playing: boolean, passage?: Passage): void {
    [this.playing, this.passage] = [playing, passage];
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    if (playing && this.visible) this.startTicking();
    this.changed();
  }

  private startTicking(): void {
    const { reel, passage } = this;
    const passageRate = passage && (passage.toStep - reel.step()) / passage.durationMs;
    let [lastMs, owedSteps, lingerMs] = [performance.now(), 0, 0];
    const tick = () => {
      const [run, { speed }, nowMs] = [reel.run(), this, performance.now()];
      const elapsedMs = Math.min(100, nowMs - lastMs);
      lastMs = nowMs;
      lingerMs -= elapsedMs * speed;
      if (lingerMs <= 0) owedSteps += elapsedMs * (passageRate ?? (speed * reel.stepsPerSecond()) / 1000);
      const lastStep = Math.min(passage?.toStep ?? Infinity, run.length - 1);
      if (owedSteps >= 1) {
        const lingers = !passage && run.moments.length <= MOST_MOMENTS_TO_LINGER;
        const stop = (lingers ? nextMoment(run, reel.step()) : undefined) ?? Infinity;
        reel.show(Math.min(reel.step() + Math.floor(owedSteps), stop, lastStep));
        owedSteps %= 1;
        if (reel.step() === stop) lingerMs = LINGER_MS - 1000 / reel.stepsPerSecond();
      }
      if (reel.step() >= lastStep) this.pause();
      else this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }
}
