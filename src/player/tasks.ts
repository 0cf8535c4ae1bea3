import { WAITING, type Task } from '../../sims/core/task.ts';

/** Work that ends within this is done at once, so that a small edit never flickers through a waiting state. */
const FIRST_SLICE_MS = 40;
const SLICE_MS = 8;

/** Runs one task at a time in slices, between which the page paints. Starting another abandons the first. */
export class TaskRunner {
  /** From 0 to 1 while a task is under way. */
  progress: number | undefined;
  /** How long the latest task has worked so far. */
  spentMs = 0;
  private abandoned: (() => void) | undefined;
  private task: Task<unknown> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly changed: () => void) {}

  /** With no first slice, all of the work waits until the page has painted. */
  start<T>(
    task: Task<T>,
    done: (result: T) => void,
    failed: (error: unknown) => void,
    firstSliceMs = FIRST_SLICE_MS,
  ): void {
    const work = (sliceMs: number) => {
      const startMs = performance.now();
      let progress = this.progress ?? 0;
      this.progress = undefined;
      try {
        let next = task.next();
        for (; !next.done && !Object.is(next.value, WAITING); next = task.next()) {
          progress = next.value;
          if (performance.now() > startMs + sliceMs) break;
        }
        this.spentMs += performance.now() - startMs;
        if (next.done) done(next.value);
        else {
          this.progress = progress;
          this.timer = setTimeout(work, Object.is(next.value, WAITING) ? SLICE_MS : 0, SLICE_MS);
        }
      } catch (error) {
        failed(error);
      }
      this.changed();
    };
    this.cancel();
    this.task = task;
    this.spentMs = 0;
    if (firstSliceMs > 0) return work(firstSliceMs);
    this.progress = 0;
    this.timer = setTimeout(work, 0, SLICE_MS);
  }

  /** True once the task has finished, and false if it is abandoned first. */
  finished(task: Task<void>): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.start(task, () => resolve(true), reject);
      this.abandoned = () => resolve(false);
    });
  }

  cancel(): void {
    this.abandoned?.();
    clearTimeout(this.timer);
    if (this.progress !== undefined) this.task?.return(undefined);
    this.progress = undefined;
  }
}
