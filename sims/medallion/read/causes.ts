import { sum } from 'd3-array';
import { groupBy } from '../../core/lists.ts';
import { DAY_MS } from '../../core/time.ts';
import { STREAM_JOB } from '../clock.ts';
import type { Attempt, MedallionFact, Skip } from '../facts.ts';
import { pathProblem } from '../lake/onelake.ts';
import type { MedallionRun } from '../run.ts';
import type { ActivityKind } from '../scenario.ts';
import type { LandedFile } from '../shop.ts';
import type { Journey } from './lineage.ts';

/** One link in a chain of causes. Each is the reason for the one before it, and `step` is where to see it. */
export type Link = { step: number } & (
  | { kind: 'stuck'; at: keyof typeof MOVED_BY }
  | { kind: 'wrong-city'; customer: string | null; city: string | null; trueCity: string | null }
  | {
      kind:
        | 'counted-again'
        | 'wrong-amount'
        | 'not-a-sale'
        | 'no-dedupe'
        | 'sent-twice'
        | 'current-lookup'
        | 'latest-only'
        | 'already-in-gold';
    }
  | { kind: 'dropped'; expectation: string }
  | { kind: 'key-changed'; from: string | null; to: string | null }
  | { kind: 'extract-missed' | 'passed-over' | 'loaded-again' | 'replaced'; file: string }
  | { kind: 'not-run'; does: ActivityKind }
  /** The fact of that step says it all. */
  | { kind: 'happened' }
  | { kind: 'overloaded'; pct: number; job: string; sharePct: number }
  | { kind: 'small-files'; job: string; files: number; cuSeconds: number }
  | { kind: 'short-trigger' }
);

/** Some sales that are wrong for the same reasons. `cents` is what they add to the city's error. */
export interface Discrepancy {
  cents: number;
  sources: string[];
  chain: Link[];
}

const MOVED_BY = { files: 'ingest', bronze: 'clean', silver: 'facts', gold: 'report' } as const;

type Try = Attempt | Skip;
const isTry = (fact: MedallionFact): fact is Try => fact.kind === 'attempt' || fact.kind === 'skipped';

/** Walks back from the report as it stands at one step. */
export class Detective {
  readonly #stalls = new Map<string, Link[]>();
  readonly #run: MedallionRun;
  readonly #now: number;

  constructor(run: MedallionRun, now: number) {
    this.#run = run;
    this.#now = now;
  }

  /** Why one city's number is wrong, the largest part first. */
  discrepancies(city: string | null): Discrepancy[] {
    const parts = this.#run.journeys(this.#now).flatMap((journey) => {
      const { reported, truth } = journey;
      const counted = sum(reported, (line) => (line.city === city ? line.cents : 0));
      const cents = counted - (truth?.city === city ? truth.cents : 0);
      return cents === 0 ? [] : [{ cents, source: journey.source, chain: this.chainOf(journey) }];
    });
    const alike = groupBy(parts, ({ chain }) => chain.map(({ kind, step }) => `${kind} ${step}`).join());
    return [...alike.values()]
      .map((group) => ({
        cents: sum(group, ({ cents }) => cents),
        sources: group.map(({ source }) => source),
        chain: group[0]!.chain,
      }))
      .sort((a, b) => Math.abs(b.cents) - Math.abs(a.cents));
  }

  /** Why a row is not in the report as it should be. Empty if it is. */
  chainOf(journey: Journey): Link[] {
    const { reported, truth, fate, file, verdict } = journey;
    const step = this.#now;
    const [line] = reported;
    if (!line) {
      if (!truth || fate === 'replaced' || fate === 'reported') return [];
      if (verdict?.kind === 'dropped') return [{ kind: 'dropped', expectation: verdict.expectation, step }];
      if (fate === 'duplicate' || fate === 'dropped') return [{ kind: 'already-in-gold', step }];
      return [{ kind: 'stuck', at: fate, step }, ...this.#stall(file, MOVED_BY[fate])];
    }
    if (reported.length > 1)
      return [{ kind: 'counted-again', step }, { kind: 'no-dedupe', step }, ...this.#reload(journey)];
    if (!truth) return line.cents === 0 ? [] : this.#untrue(journey);
    if (line.city !== truth.city) {
      return [
        { kind: 'wrong-city', customer: truth.sale[2], city: line.city, trueCity: truth.city, step },
        ...this.#misplaced(journey),
      ];
    }
    if (line.cents === truth.cents) return [];
    return [
      { kind: 'wrong-amount', step },
      { kind: 'happened', step: journey.loads[0]! },
    ];
  }

  #untrue({ file, sale }: Journey): Link[] {
    const step = this.#now;
    if (!this.#run.steps[step]!.lake.files.includes(file))
      return [{ kind: 'replaced', file: file.name, step }];
    if (sale[0] === null || sale[1] === null) return [{ kind: 'not-a-sale', step }];
    return [
      { kind: 'counted-again', step },
      { kind: 'no-dedupe', step },
      { kind: 'sent-twice', step: this.#landing(file) },
    ];
  }

  #misplaced({ sale, cleaned, truth, loads }: Journey): Link[] {
    const now = this.#now;
    const run = this.#run;
    if (cleaned && cleaned[2] !== sale[2])
      return [{ kind: 'key-changed', from: sale[2], to: cleaned[2], step: loads[0]! }];
    const { extract } = truth!;
    if (extract && !run.steps[now]!.progress.gold.extracts.includes(extract.asOfMs)) {
      return this.#missed(extract);
    }
    return run.scenario.gold.lookup === 'current'
      ? [{ kind: 'current-lookup', step: now }]
      : [{ kind: 'not-run', does: 'facts', step: now }];
  }

  /** Why the dimension lacks an extract. Once it has taken a later one, it never goes back. */
  #missed({ file, asOfMs }: { file: LandedFile; asOfMs: number }): Link[] {
    const run = this.#run;
    const now = this.#now;
    const missed: Link = { kind: 'extract-missed', file: file.name, step: this.#landing(file) };
    const stall = this.#stall(file, 'dimension');
    const overtaken = run.steps.findIndex(({ progress }) => progress.gold.extracts.at(-1)! > asOfMs);
    if (overtaken < 0 || overtaken > now || run.scenario.gold.extracts === 'all') return [missed, ...stall];
    return [
      missed,
      { kind: 'latest-only', step: overtaken },
      ...stall.filter(({ kind }) => kind !== 'not-run'),
    ];
  }

  /** Why a file went into bronze a second time. */
  #reload({ file, loads: [first, second] }: Journey): Link[] {
    if (second === undefined) return [];
    const { attempt, run } = this.#run.steps[second]!.fact as Attempt;
    const cause = this.#last(second, (fact, step) => {
      if (step < first!) return false;
      if (fact.kind === 'event')
        return fact.event.do === 'loseCheckpoint' || (fact.event.do === 'rerun' && run.trigger === 'rerun');
      return attempt > 1 && fact.kind === 'attempt' && fact.run === run && fact.does === 'ingest';
    });
    return [
      { kind: 'loaded-again', file: file.name, step: second },
      ...(cause < 0 ? [] : [{ kind: 'happened', step: cause } as const]),
    ];
  }

  /** What became of the first chance that an activity had to take a file further. */
  #stall(file: LandedFile, does: ActivityKind): Link[] {
    const key = `${does} ${file.id}`;
    if (!this.#stalls.has(key)) {
      const landed = this.#landing(file);
      const tries = this.#run.steps.slice(0, this.#now + 1).flatMap(({ fact }, step) => {
        const isLast =
          isTry(fact) && (fact.kind === 'skipped' || fact.retryMs === undefined || step === this.#now);
        return step > landed && isLast && fact.does === does ? [{ fact, step }] : [];
      });
      const blocked = tries.find(({ fact }) => fact.kind === 'skipped' || fact.failure);
      const passed = does === 'ingest' && tries[0] !== blocked && tries[0];
      const notRun: Link = { kind: 'not-run', does, step: this.#now };
      this.#stalls.set(
        key,
        passed
          ? [{ kind: 'passed-over', file: file.name, step: passed.step }]
          : blocked
            ? this.#failure(blocked.step)
            : [notRun],
      );
    }
    return this.#stalls.get(key)!;
  }

  /** From a skipped or failed activity back to the first thing that went wrong. */
  #failure(step: number): Link[] {
    const { steps, scenario } = this.#run;
    const fact = steps[step]!.fact as Try;
    if (fact.kind === 'skipped') {
      const parent = this.#last(
        step,
        (other) => isTry(other) && other.run === fact.run && other.activity === fact.parent,
      );
      // One skip stands for a line of them.
      const rest = this.#failure(parent);
      return [{ kind: 'happened', step }, ...(fact.parentStatus === 'skipped' ? rest.slice(1) : rest)];
    }
    const links: Link[] = [{ kind: 'happened', step }];
    if (fact.failure?.kind === 'rejected') return [...links, ...this.#overload(step)];
    if (fact.does !== 'ingest' || !pathProblem(steps[step]!.lake, scenario.lake)) return links;
    const change = this.#last(
      step,
      (other, at) => other.kind === 'event' && steps[at]!.lake !== steps[at - 1]!.lake,
    );
    return change < 0 ? links : [...links, { kind: 'happened', step: change }];
  }

  #overload(step: number): Link[] {
    const run = this.#run;
    const jobs = run.spending(step, DAY_MS);
    const [job, cuSeconds] = jobs[0] ?? [STREAM_JOB, 0];
    const sharePct = (100 * cuSeconds) / (sum(jobs, ([, spent]) => spent) || 1);
    const links: Link[] = [{ kind: 'overloaded', pct: run.gaugePct(run.timeAt(step)), job, sharePct, step }];
    const dearest = this.#last(
      step,
      (fact) => fact.kind === 'attempt' && fact.activity === job && fact.cuSeconds > 0,
    );
    const fact = run.steps[dearest]?.fact as Attempt | undefined;
    if (fact?.does !== 'dashboard' || fact.work.files * run.scenario.costs.perFile < fact.cuSeconds / 2)
      return links;
    const streamed = this.#last(dearest, ({ kind }) => kind === 'streamed');
    return [
      ...links,
      { kind: 'small-files', job, files: fact.work.files, cuSeconds: fact.cuSeconds, step: dearest },
      { kind: 'short-trigger', step: streamed < 0 ? dearest : streamed },
    ];
  }

  #landing(file: LandedFile): number {
    return this.#run.steps.findIndex(({ lake }) => lake.files.at(-1) === file);
  }

  /** The latest step before `before` whose fact fits, or -1. */
  #last(before: number, fits: (fact: MedallionFact, step: number) => boolean): number {
    return this.#run.steps.findLastIndex(({ fact }, step) => step < before && fits(fact, step));
  }
}
