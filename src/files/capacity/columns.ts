import { capacityUnits, SKUS, TIMEPOINT_SECONDS, type Sku } from '../../../sims/capacity/index.ts';
import type { Task } from '../../../sims/core/task.ts';
import type { Localized } from '../../figure/language.ts';
import { say } from '../say.ts';
import { mapCells } from '../table/cells.ts';
import type { Interview } from '../table/interview.ts';
import { cellsOf, findColumn, looseName, type Sheet } from '../table/sheet.ts';
import { numbersOf, requiredTimesOf, timesOf, within } from '../table/values.ts';

const field = (en: string, pt: string, ...patterns: string[]) => ({ label: say(en, pt), patterns });

/** What the Metrics app, its Portuguese captions, FUAM and the capacity events call each thing, as loose names. */
const FIELDS = {
  capacity: field('Capacity', 'Capacidade', 'capacityid'),
  sku: field('SKU', 'SKU', '(capacity)?sku'),

  start: field('Start', 'Início', '(operation)?start(time)?|inicio'),
  end: field('End', 'Fim', '(operation)?end(time)?|fim|termino'),
  duration: field('Duration', 'Duração', '(duration|duracao)(s|sec|seconds|ms)?'),
  cu: field('CU used', 'CU usada', 'total(de)?cus?(s|seconds)?|capacityunitms', 'cus|cuseconds'),
  'timepoint-cu': field('CU in the timepoint', 'CU no timepoint', 'timepointcus?(s|seconds)?'),
  share: field('Share of the capacity', 'Parcela da capacidade', 'pctof(base)?capacity'),
  delay: field('Throttling', 'Throttling', 'throttling(s|delayms)?'),
  status: field('Status', 'Status', 'status'),
  billing: field('Billing', 'Cobrança', 'billingtype|releasetype|tipodecobranca'),
  type: field('Type', 'Tipo', 'utilizationtype|operationtype'),
  id: field('Operation id', 'Id da operação', 'operationid|iddaoperacao'),
  item: field('Name', 'Nome', 'itemname|nomedoitem', 'items?|artifact(name)?'),
  operation: field('Operation', 'Operação', 'operation(name)?|operacao'),
  'smoothing-start': field('Smoothing start', 'Início do smoothing', 'smoothingstart(time)?|windowstarttime'),
  'smoothing-end': field('Smoothing end', 'Fim do smoothing', 'smoothingend(time)?|windowendtime'),

  timepoint: field('Timepoint', 'Timepoint', 'timepoints?|windowstarttime|pontodetempo'),
  budget: field('Budget', 'Orçamento', '100pctincus?|skucubytimepoint|basecapacityunits'),
  background: field('Background', 'Background', 'backgroundcus?|utilizationbackground', 'backgroundpct'),
  interactive: field('Interactive', 'Interativo', 'interactivecus?|utilizationinteractive', 'interactivepct'),
  'free-background': field(
    'Non-billable',
    'Não faturável',
    'backgroundnonbillablecus?|utilizationbackgroundpreview',
    'backgroundnonbillablepct',
  ),
  'free-interactive': field(
    'Non-billable',
    'Não faturável',
    'interactivenonbillablecus?|utilizationinteractivepreview',
    'interactivenonbillablepct',
  ),
  debt: field(
    'Carryforward',
    'Carryforward',
    'overagetotalcapacityunitms|(carryover|carryforward)?cumulativepct',
  ),
  'day-gauge': field('24-hour gauge', 'Medidor de 24 h', 'backgroundrejection(threshold)?pct'),
  'state-change': field('State change', 'Mudança de estado', 'capacitystatechangefrompreviouswindow'),

  transition: field('Time of the change', 'Hora da mudança', '(state)?transitiontime'),
  reason: field('Reason', 'Motivo', '(capacity)?statechangereason'),
};

export type Field = keyof typeof FIELDS;

export const columnFor = ({ names }: Sheet, id: Field): string | undefined =>
  findColumn(names, ...FIELDS[id].patterns);

/** The SKU whose budget is this many CU-seconds a timepoint. Percentages are rounded, so near is enough. */
export const skuWithBudget = (cuSeconds: number): Sku | undefined =>
  SKUS.find((sku) => Math.abs(cuSeconds / TIMEPOINT_SECONDS / capacityUnits(sku) - 1) < 0.1);

const LARGEST = 1e15;
const NOT_NEGATIVE = say('it must be a number, zero or more', 'precisa ser um número, zero ou mais');

/** One export, read by meaning. The columns that a replay cannot do without are the user's to confirm. */
export class Export {
  readonly rows: number[];
  private readonly confirmed = new Map<Field, string>();

  constructor(
    readonly interview: Interview,
    readonly sheet: Sheet,
    needed: Field[],
  ) {
    this.rows = [...sheet.rowNumbers.keys()];
    for (const id of needed)
      this.confirmed.set(
        id,
        interview.column(sheet, { id, label: FIELDS[id].label, guess: columnFor(sheet, id) }),
      );
  }

  name(id: Field): string | undefined {
    const name = this.confirmed.get(id) ?? columnFor(this.sheet, id);
    return name && this.interview.use(this.sheet, name, FIELDS[id].label);
  }

  /** Whether the column's loose name says something, such as its unit. */
  says(id: Field, pattern: RegExp): boolean {
    return pattern.test(looseName(this.name(id) ?? ''));
  }

  /** What `read` makes of each cell's text, which is "" where the cell or the column is missing. */
  *texts<Result>(id: Field, read: (text: string, row: number) => Result): Task<Result[]> {
    const name = this.name(id);
    if (!name) return new Array<Result>(this.rows.length).fill(read('', 0));
    return yield* mapCells(cellsOf(this.sheet, name), (cell, row) => read(String(cell ?? ''), row));
  }

  /** NaN where the cell or the column is missing. Events count in milliseconds, which become seconds. */
  *numbers(id: Field, mayBeEmpty: (row: number) => boolean = () => true): Task<Float64Array> {
    const name = this.name(id);
    if (!name) return new Float64Array(this.rows.length).fill(NaN);
    const numbers = yield* numbersOf(this.interview, this.sheet, name);
    const checked = numbers.map((value, row) => (Number.isNaN(value) && mayBeEmpty(row) ? 0 : value));
    within(this.sheet, name, checked, [0, LARGEST], NOT_NEGATIVE);
    return this.says(id, /ms$|^utilization/) ? numbers.map((value) => value / 1000) : numbers;
  }

  *times(id: Field): Task<Float64Array> {
    const name = this.name(id);
    if (!name) return new Float64Array(this.rows.length).fill(NaN);
    return yield* (this.confirmed.has(id) ? requiredTimesOf : timesOf)(this.interview, this.sheet, name);
  }

  skip(row: number, reason: Localized): void {
    this.interview.skip(this.sheet, row, reason);
  }
}
