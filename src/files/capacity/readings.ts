import { median } from 'd3-array';
import { budgetCuSeconds, TIMEPOINT_MS, TIMEPOINT_SECONDS, type Sku } from '../../../sims/capacity/index.ts';
import type { Task } from '../../../sims/core/task.ts';
import { FileError } from '../importer.ts';
import { duration, say } from '../say.ts';
import type { Interview } from '../table/interview.ts';
import { looseName, type Sheet } from '../table/sheet.ts';
import { cellError } from '../table/values.ts';
import { Export, skuWithBudget, type Field } from './columns.ts';

/** One timepoint of the utilization chart, in CU-seconds. NaN is what the export does not say. */
export interface Usage {
  timeMs: number;
  sku: Sku;
  background: number;
  interactive: number;
  nonBillable: number;
  /** Brought into the timepoint. */
  carryforward: number;
  pct24h: number;
}

export interface StateChange {
  timeMs: number;
  reason: string;
}

export interface Pause {
  fromMs: number;
  /** Infinity if the files end first. */
  toMs: number;
  /** NaN if its timepoint is not in the files. */
  billedCuSeconds: number;
}

const ROWS_BETWEEN_PAUSES = 4096;
const AGAIN = say('the same timepoint again', 'o mesmo timepoint de novo');

/** What Fabric itself measured: usage by timepoint, and changes of state. */
export class Readings {
  private readonly byTime = new Map<number, Usage>();
  private readonly changes = new Map<string, StateChange>();

  get stateChanges(): StateChange[] {
    return [...this.changes.values()].sort((a, b) => a.timeMs - b.timeMs);
  }

  *readStates(interview: Interview, sheet: Sheet): Task<void> {
    const table = new Export(interview, sheet, ['transition', 'reason']);
    const times = yield* table.times('transition');
    const reasons = yield* table.texts('reason', String);
    reasons.forEach((reason, row) => {
      if (!/^[a-z ]{1,60}\.?$/i.test(reason))
        throw cellError(
          sheet,
          table.name('reason')!,
          row,
          say('it must be a reason such as ManuallyPaused', 'precisa ser um motivo como ManuallyPaused'),
        );
      this.note(times[row]!, reason);
    });
  }

  *readUsage(interview: Interview, sheet: Sheet): Task<void> {
    const table = new Export(interview, sheet, ['timepoint', 'budget', 'background', 'interactive']);
    const times = yield* table.times('timepoint');
    const perBudget = table.says('budget', /units$/) ? TIMEPOINT_SECONDS : 1;
    const skus = Array.from(yield* table.numbers('budget'), (budget, row) => {
      const sku = skuWithBudget(budget * perBudget);
      if (sku) return sku;
      throw cellError(
        sheet,
        table.name('budget')!,
        row,
        say('no SKU has that size', 'nenhum SKU tem esse tamanho'),
      );
    });
    const totals = yield* table.numbers('cu');
    function* cuSeconds(id: Field): Task<Float64Array> {
      const numbers = yield* table.numbers(id);
      return table.says(id, /pct$/)
        ? numbers.map((share, row) => share * budgetCuSeconds(skus[row]!))
        : numbers;
    }
    const [background, interactive] = [yield* cuSeconds('background'), yield* cuSeconds('interactive')];
    const [freeBackground, freeInteractive] = [
      yield* cuSeconds('free-background'),
      yield* cuSeconds('free-interactive'),
    ];
    const debts = yield* cuSeconds('debt');
    const gauges = yield* table.numbers('day-gauge');
    // Events write 51.1 where tables write 0.511.
    const toPct = table.says('day-gauge', /threshold/) ? 1 : 100;
    const paused = yield* table.texts('state-change', (state) => /^(suspended|paused)/i.test(state));

    for (const row of table.rows) {
      if (row % ROWS_BETWEEN_PAUSES === 0) yield row / times.length;
      const timeMs = times[row]!;
      const billable = (background[row] || 0) + (interactive[row] || 0);
      const nonBillable = (freeBackground[row] || 0) + (freeInteractive[row] || 0);
      const slack = 0.01 * (billable + budgetCuSeconds(skus[row]!));
      if (totals[row]! < billable - slack || totals[row]! > billable + nonBillable + slack) {
        const complaint = say(
          'background and interactive add up to {billable} CU-s',
          'background e interativo somam {billable} CU-s',
          { billable },
        );
        throw cellError(sheet, table.name('cu')!, row, complaint);
      }
      const usage: Usage = {
        timeMs,
        sku: skus[row]!,
        // The total has more digits than a percentage of it.
        background: interactive[row] || nonBillable ? background[row] || 0 : totals[row] || billable,
        interactive: interactive[row] || 0,
        nonBillable,
        carryforward: debts[row]!,
        pct24h: gauges[row]! * toPct,
      };
      const known = this.byTime.get(timeMs);
      if (
        timeMs % TIMEPOINT_MS !== 0 ||
        (known && Math.abs(known.background + known.interactive - billable) > slack)
      ) {
        const complaint = say(
          'each timepoint must fall on a whole or half minute and have one value. Saving in Excel can drop the seconds',
          'cada timepoint precisa cair em um minuto inteiro ou meio minuto e ter um só valor. Salvar no Excel pode apagar os segundos',
        );
        throw cellError(sheet, table.name('timepoint')!, row, complaint);
      }
      if (known) table.skip(row, AGAIN);
      if (!known || Number.isNaN(known.pct24h)) this.byTime.set(timeMs, usage);
      if (paused[row]) this.note(timeMs, 'ManuallyPaused');
    }
    yield 1;
    checkSteps(sheet, times);
  }

  /** The usage in order of time, without the timepoint of each pause, which holds its bill and not usage. */
  timeline(): { usage: Usage[]; pauses: Pause[] } {
    const all = [...this.byTime.values()].sort((a, b) => a.timeMs - b.timeMs);
    const timesOf = (reason: RegExp) =>
      this.stateChanges
        .filter((change) => reason.test(looseName(change.reason)))
        .map(({ timeMs }) => Math.floor(timeMs / TIMEPOINT_MS) * TIMEPOINT_MS);
    const spikes = all.filter((usage, index) => isPauseSpike(usage, all[index - 1], all[index + 1]));
    const resumes = timesOf(/resumed/);
    const pauses: Pause[] = [];
    for (const fromMs of [...timesOf(/paused/), ...spikes.map(({ timeMs }) => timeMs)].sort(
      (a, b) => a - b,
    )) {
      if (fromMs < (pauses.at(-1)?.toMs ?? -Infinity)) continue;
      const toMs =
        resumes.find((timeMs) => timeMs > fromMs) ?? all.find(({ timeMs }) => timeMs > fromMs)?.timeMs;
      const spike = this.byTime.get(fromMs);
      pauses.push({
        fromMs,
        toMs: toMs ?? Infinity,
        billedCuSeconds: spike ? spike.background + spike.interactive : NaN,
      });
    }
    return {
      pauses,
      usage: all.filter(
        ({ timeMs }) => !pauses.some(({ fromMs, toMs }) => timeMs >= fromMs && timeMs < toMs),
      ),
    };
  }

  private note(timeMs: number, reason: string): void {
    this.changes.set(`${timeMs} ${looseName(reason)}`, { timeMs, reason });
  }
}

/** Background usage lasts a day, so one timepoint of it followed by silence can only be the bill of a pause. */
function isPauseSpike(usage: Usage, before?: Usage, after?: Usage): boolean {
  if (after && after.timeMs - usage.timeMs <= TIMEPOINT_MS) return false;
  const towers = (other?: Usage) =>
    other !== undefined && usage.background > 10 * other.background + budgetCuSeconds(usage.sku);
  return towers(before) && (after ? towers(after) : usage.pct24h === 0);
}

function checkSteps(sheet: Sheet, times: Float64Array): void {
  const sorted = times.toSorted();
  const steps = sorted.subarray(1).map((timeMs, index) => timeMs - sorted[index]!);
  const gaps = steps.filter((step) => step > 0);
  const stepMs = gaps.some((step) => step > TIMEPOINT_MS) ? median(gaps)! : TIMEPOINT_MS;
  if (stepMs <= TIMEPOINT_MS) return;
  const cause = say(
    'its rows are {step} apart, and a replay needs every 30 s. An unfiltered chart keeps only peaks: pick a day in the app and export again.',
    'as linhas vêm a cada {step}, e a reprodução precisa de uma a cada 30 s. O gráfico sem filtro só guarda picos: escolha um dia no app e exporte de novo.',
    { step: duration(stepMs) },
  );
  throw new FileError(sheet.name, cause);
}
