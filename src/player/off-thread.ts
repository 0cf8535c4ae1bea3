import { WAITING, type Task } from '../../sims/core/task.ts';
import type { Reply } from './serve-task.ts';
import { origin } from './share/origin.ts';

/** A warm worker runs the next edit faster than a new one, but must not outlive the widget for long. */
const IDLE_MS = 20_000;

const idle = new Map<string, { worker: Worker; timer: ReturnType<typeof setTimeout> }>();

function takeIdle(sim: string): Worker | undefined {
  const waiting = idle.get(sim);
  idle.delete(sim);
  clearTimeout(waiting?.timer);
  return waiting?.worker;
}

function hire(sim: string): Worker | undefined {
  try {
    return takeIdle(sim) ?? origin.worker?.(sim);
  } catch {
    // Some pages' policies refuse a worker at once, others through its error event.
    return undefined;
  }
}

function release(sim: string, worker: Worker): void {
  takeIdle(sim)?.terminate();
  worker.onmessage = worker.onerror = null;
  idle.set(sim, { worker, timer: setTimeout(() => takeIdle(sim)?.terminate(), IDLE_MS) });
}

/** Runs `work` in the simulator's worker, or here where there can be none. Input and result must be cloneable. */
export function* offThread<Input, Result>(
  sim: string,
  input: Input,
  work: (input: Input) => Task<Result>,
): Task<Result> {
  const worker = hire(sim);
  if (worker) {
    let reply = { progress: 0 } as Reply<Result>;
    worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) => (reply = data);
    worker.onerror = () => (reply = { failed: true });
    try {
      worker.postMessage(input);
      while ('progress' in reply) yield* [reply.progress, WAITING];
      if ('result' in reply) return reply.result;
    } finally {
      if ('result' in reply) release(sim, worker);
      else worker.terminate();
    }
  }
  return yield* work(input);
}
