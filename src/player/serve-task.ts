import type { Task } from '../../sims/core/task.ts';

/** A worker that fails says no more: the page runs the task itself, and so gets the error whole. */
export type Reply<Result> = { progress: number } | { result: Result } | { failed: true };

const LEAST_PROGRESS = 0.02;

/** The worker's side of `offThread`. In a page it does nothing, as an embed is both. */
export function serveTask<Input, Result>(work: (input: Input) => Task<Result>): void {
  if (typeof document !== 'undefined') return;
  const reply = (message: Reply<Result>) => postMessage(message);
  addEventListener('message', ({ data }: MessageEvent<Input>) => {
    try {
      const task = work(data);
      let [next, told] = [task.next(), 0];
      for (; !next.done; next = task.next())
        if (next.value > told + LEAST_PROGRESS) reply({ progress: (told = next.value) });
      reply({ result: next.value });
    } catch {
      reply({ failed: true });
    }
  });
}
