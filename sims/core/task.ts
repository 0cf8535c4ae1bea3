/** Long work that pauses to yield its progress, from 0 to 1, so that a page can paint or abandon it. */
export type Task<Result> = Generator<number, Result, void>;

/** Yielded by a task that has nothing to do until another thread answers. Only the page's runner may be given one. */
export const WAITING = NaN;

export function finish<Result>(task: Task<Result>): Result {
  for (;;) {
    const next = task.next();
    if (next.done) return next.value;
  }
}

/** Runs `task` as part `index` of `count` equal parts of a larger one. */
export function* part<Result>(task: Task<Result>, index: number, count: number): Task<Result> {
  try {
    for (;;) {
      const next = task.next();
      if (next.done) return next.value;
      yield (index + next.value) / count;
    }
  } finally {
    task.return(undefined as Result);
  }
}
