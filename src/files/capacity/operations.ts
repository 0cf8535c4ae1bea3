import {
  SKUS,
  TIMEPOINT_MS,
  TIMEPOINTS_A_DAY,
  type JobType,
  type Sku,
} from '../../../sims/capacity/index.ts';
import { INTERACTIVE_TIMEPOINTS } from '../../../sims/capacity/operation.ts';
import type { Task } from '../../../sims/core/task.ts';
import { SECOND_MS } from '../../../sims/core/time.ts';
import { say, withoutEmails } from '../say.ts';
import type { Interview } from '../table/interview.ts';
import { cellsOf, looseName, type Sheet } from '../table/sheet.ts';
import { cellError } from '../table/values.ts';
import { columnFor, Export, skuWithBudget } from './columns.ts';

/** An operation as Fabric recorded it. Who ran it is never read. */
export interface Recorded {
  name: string;
  type: JobType;
  atMs: number;
  durationMs: number;
  /** When its usage was booked. */
  reportedMs: number;
  cuSeconds: number;
  smoothing: number;
  billable: boolean;
  rejected: boolean;
}

const NAME_LENGTH = 80;
const ROWS_BETWEEN_PAUSES = 2048;
export const USUAL_SMOOTHING = { background: TIMEPOINTS_A_DAY, interactive: INTERACTIVE_TIMEPOINTS.least };

const typeNamed = (text: string): JobType | undefined =>
  /background|segundoplano/.test(text) ? 'background' : /interac?tiv/.test(text) ? 'interactive' : undefined;

function askType(interview: Interview, sheet: Sheet): JobType {
  return interview.require({
    id: 'operations',
    label: say('These operations are', 'Estas operações são'),
    options: {
      interactive: say('interactive', 'interativas'),
      background: say('background', 'de background'),
    },
    guess: typeNamed(looseName(sheet.name)),
    sheet,
  });
}

function skuOf(table: Export, perTimepoint: Float64Array, shares: Float64Array): Sku | undefined {
  const name = table.name('sku');
  const named = name ? looseName(String(cellsOf(table.sheet, name).at(0))) : '';
  const premium = /^p([1-5])$/.exec(named)?.[1];
  if (premium) return SKUS[SKUS.indexOf('F32') + Number(premium)];
  const largest = table.rows.reduce((best, row) => (shares[row]! > (shares[best] || 0) ? row : best));
  return (
    SKUS.find((sku) => sku.toLowerCase() === named) ??
    skuWithBudget(perTimepoint[largest]! / shares[largest]!)
  );
}

/** The operations of any number of exports, each once. */
export class Operations {
  sku: Sku | undefined;
  /** Some came from the tables of a timepoint, which list only what was still being smoothed then. */
  fromTimepoints = false;
  fromEvents = false;
  private readonly known = new Map<string, { reports: Recorded[]; areEvents: boolean }>();

  get all(): Recorded[] {
    const all: Recorded[] = [];
    for (const { reports } of this.known.values()) for (const report of reports) all.push(report);
    return all.sort((a, b) => a.atMs - b.atMs);
  }

  *read(interview: Interview, sheet: Sheet): Task<void> {
    const timed = columnFor(sheet, 'end') && !columnFor(sheet, 'duration') ? 'end' : 'duration';
    const table = new Export(interview, sheet, ['start', timed, 'cu']);
    const ids = yield* table.texts('id', (id) => id.toLowerCase());
    const [items, operations] = [yield* table.texts('item', String), yield* table.texts('operation', String)];
    const types = yield* table.texts('type', (type) => typeNamed(type.toLowerCase()));
    const billable = yield* table.texts(
      'billing',
      (billing) => !/^(non|not|nao|preview)/.test(looseName(billing)),
    );
    const rejected = yield* table.texts('status', (status) => /^(rejected|rejeitad)/i.test(status));
    const starts = yield* table.times('start');
    const ends = timed === 'end' ? yield* table.times('end') : undefined;
    const durations = yield* table.numbers('duration', (row) => rejected[row]!);
    const totals = yield* table.numbers('cu', (row) => rejected[row]!);
    const perTimepoint = yield* table.numbers('timepoint-cu');
    const delays = yield* table.numbers('delay');
    const froms = yield* table.times('smoothing-start');
    const tos = yield* table.times('smoothing-end');
    this.sku ??= skuOf(table, perTimepoint, yield* table.numbers('share'));
    const areEvents = table.says('cu', /ms$/);
    this[areEvents ? 'fromEvents' : 'fromTimepoints'] = true;

    yield 0;
    const windows = table.rows.map((row) =>
      Math.round(
        (tos[row]! - froms[row]!) / TIMEPOINT_MS ||
          (perTimepoint[row] ? totals[row]! / perTimepoint[row] : NaN),
      ),
    );
    const typeShown = (row: number) =>
      types[row] ??
      (windows[row]! > INTERACTIVE_TIMEPOINTS.most ? 'background' : windows[row] ? 'interactive' : undefined);
    // A rejected row has no window, but a table of the app holds only one type.
    const typesShown = new Set(table.rows.map(typeShown));
    typesShown.delete(undefined);
    let otherwise = typesShown.size === 1 ? [...typesShown][0] : undefined;
    const copies = new Map<string, number>();

    for (const row of table.rows) {
      if (row % ROWS_BETWEEN_PAUSES === 0) yield row / starts.length;
      const type = typeShown(row) ?? (otherwise ??= askType(interview, sheet));
      const [atMs, cuSeconds] = [starts[row]!, totals[row] || 0];
      const runsFromMs = atMs + (delays[row] || 0) * SECOND_MS;
      const endMs = ends?.[row] ?? runsFromMs + (durations[row] || 0) * SECOND_MS;
      if (endMs < atMs)
        throw cellError(
          sheet,
          table.name('end')!,
          row,
          say('that is before the start', 'isso é antes do início'),
        );
      // Durations are rounded, and the window says in which timepoint the usage really landed.
      const reportedMs = froms[row]
        ? Math.min(Math.max(endMs, froms[row]), froms[row] + TIMEPOINT_MS - 1)
        : endMs;
      // Rounded CU figures give only roughly 2,880.
      const isExact = type === 'interactive' || froms[row];
      const recorded: Recorded = {
        name: withoutEmails([items[row], operations[row]].filter(Boolean).join(' · ').slice(0, 1000)).slice(
          0,
          NAME_LENGTH,
        ),
        type,
        atMs,
        durationMs: Math.max(0, Math.round(reportedMs - runsFromMs)),
        reportedMs: Math.max(atMs, reportedMs),
        cuSeconds,
        smoothing:
          isExact && windows[row]! > 0 ? Math.min(TIMEPOINTS_A_DAY, windows[row]!) : USUAL_SMOOTHING[type],
        billable: billable[row]!,
        rejected: rejected[row]!,
      };
      // Rows with no id that are alike within one file are different operations; across files they are the same ones.
      const likeness = ids[row] ? '' : `${recorded.name} ${atMs} ${cuSeconds}`;
      if (likeness) copies.set(likeness, (copies.get(likeness) ?? 0) + 1);
      if (!this.add(ids[row] || `${likeness} ${copies.get(likeness)}`, recorded, areEvents))
        table.skip(row, say('the same operation again', 'a mesma operação de novo'));
    }
  }

  /** A table gives an operation's total so far, so the largest stands. Events give a report for each window. */
  private add(id: string, recorded: Recorded, areEvents: boolean): boolean {
    const known = this.known.get(id);
    if (known?.areEvents && areEvents)
      return (
        known.reports.every(({ reportedMs }) => reportedMs !== recorded.reportedMs) &&
        known.reports.push(recorded) > 0
      );
    if (!known || areEvents || (!known.areEvents && recorded.cuSeconds > known.reports[0]!.cuSeconds))
      this.known.set(id, { reports: [recorded], areEvents });
    return !known;
  }
}
