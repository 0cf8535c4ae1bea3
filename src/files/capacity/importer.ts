import { greatest } from 'd3-array';
import { LIMITS, SKUS, TIMEPOINT_MS, type CapacityRun } from '../../../sims/capacity/index.ts';
import { isNullAt } from '../../../sims/core/dataset.ts';
import { part, type Task } from '../../../sims/core/task.ts';
import { DAY_MS, spanMs } from '../../../sims/core/time.ts';
import { FileError, type Imported } from '../importer.ts';
import { savedRun } from '../saved.ts';
import { dateText, say } from '../say.ts';
import { each, mapCells } from '../table/cells.ts';
import { tableImporter, type Interview } from '../table/interview.ts';
import { cellsOf, rowsWhere, type Sheet } from '../table/sheet.ts';
import { columnFor, type Field } from './columns.ts';
import { Operations } from './operations.ts';
import { Readings } from './readings.ts';
import { periodOfIncident, replayOf, type Incident } from './replay.ts';
import { reportOf } from './report.ts';
import { otherSkus } from './what-if.ts';

/** Each kind of row, with the columns that give it away. One file of events may hold all three. */
const KINDS = {
  states: { signs: ['transition', 'reason'], title: say('changes of state', 'mudanças de estado') },
  operations: {
    signs: ['start', 'duration', 'id', 'operation', 'timepoint-cu'],
    title: say('operations', 'operações'),
  },
  usage: {
    signs: ['timepoint', 'budget', 'background', 'interactive'],
    title: say('usage by timepoint', 'uso por timepoint'),
  },
} satisfies Record<string, { signs: Field[]; title: unknown }>;

type Kind = keyof typeof KINDS;

const signsOf = (sheet: Sheet, kind: Kind) => KINDS[kind].signs.flatMap((id) => columnFor(sheet, id) ?? []);

function kindsOf(sheet: Sheet): Kind[] {
  const isOperations = columnFor(sheet, 'cu') !== undefined || columnFor(sheet, 'timepoint-cu') !== undefined;
  return (Object.keys(KINDS) as Kind[]).filter(
    (kind) => signsOf(sheet, kind).length >= 2 && (kind !== 'operations' || isOperations),
  );
}

const recognises = (sheet: Sheet) => kindsOf(sheet).length > 0;

/** The rows of each kind that a sheet holds. */
function split(sheet: Sheet): [Kind, Sheet][] {
  const kinds = kindsOf(sheet);
  if (kinds.length === 0) {
    const cause = say(
      'it is not a capacity export. Expected columns such as Start and Total CU (s), or Timepoint and Background %; found {names}.',
      'não é uma exportação de capacidade. Esperava colunas como Start e Total CU (s), ou Timepoint e Background %; há {names}.',
      { names: sheet.names.slice(0, 8).join(', ').slice(0, 200) },
    );
    throw new FileError(sheet.name, cause);
  }
  if (kinds.length === 1) return [[kinds[0]!, sheet]];
  const signs = new Map(
    kinds.map((kind) => [kind, signsOf(sheet, kind).map((name) => cellsOf(sheet, name))]),
  );
  const kindOf = (row: number) =>
    greatest(kinds, (kind) => signs.get(kind)!.filter((cells) => !isNullAt(cells, row)).length);
  const parts = kinds.map((kind): [Kind, Sheet] => [kind, rowsWhere(sheet, (row) => kindOf(row) === kind)]);
  return parts.filter(([, rows]) => rows.rowNumbers.length > 0);
}

/** Events and FUAM's tables can cover several capacities, whose loads must never be added up. */
function* oneCapacity(interview: Interview): Task<Sheet[]> {
  const sheets = interview.chosenSheets(recognises);
  const found = new Set<string>();
  const idsBySheet = yield* each(sheets, (sheet) => {
    const name = columnFor(sheet, 'capacity');
    return mapCells(name ? cellsOf(sheet, name) : [], (cell) => {
      const id = String(cell ?? '').toLowerCase();
      if (id) found.add(id);
      return id;
    });
  });
  const options = [...found];
  if (options.length < 2) return sheets;
  const why = say('The files cover {count} capacities.', 'Os arquivos cobrem {count} capacidades.', {
    count: options.length,
  });
  const chosen = interview.require({
    id: 'capacity',
    label: say('Capacity', 'Capacidade'),
    options: options.slice(0, 1000),
    why,
  });
  return sheets.map((sheet, index) => {
    const ids = idsBySheet[index]!;
    return rowsWhere(sheet, (row) => !ids[row] || ids[row] === chosen);
  });
}

/** Power BI stops a CSV export at 30,000 rows without a word, and an Excel one with a line that says so. */
const isCutOff = ({ rowNumbers, skipped }: Sheet) =>
  rowNumbers.length === 30_000 ||
  skipped.some(({ text }) => /^(exported data exceeded|os dados exportados)/i.test(text));

function checkPeriod(name: string, incident: Omit<Incident, 'sku'>): void {
  if (incident.operations.length === 0 && incident.usage.length === 0) {
    const cause = say(
      'there is no usage to replay. Add the utilization chart, a timepoint’s tables or the summary events.',
      'não há uso para reproduzir. Junte o gráfico de utilização, as tabelas de um timepoint ou os eventos de resumo.',
    );
    throw new FileError(name, cause);
  }
  const { startMs, endMs } = periodOfIncident(incident);
  if (endMs - startMs <= LIMITS.durationMs) return;
  const cause = say(
    'the dates run from {from} to {to}, and a replay covers at most 366 days. Check the order of day and month.',
    'as datas vão de {from} a {to}, e uma reprodução cobre no máximo 366 dias. Confira a ordem de dia e mês.',
    { from: dateText(startMs), to: dateText(Math.min(endMs, Date.UTC(9999, 0))) },
  );
  throw new FileError(name, cause);
}

/** Day and month swapped put a date at least 27 days from where it belongs. */
const LONGEST_SILENCE_MS = 20 * DAY_MS;

/** Each file's order of dates is answered by itself, and one wrong answer would tear an incident in two. */
function checkDateOrder(interview: Interview, { operations, usage }: Omit<Incident, 'sku'>): void {
  const asked = interview.questions.find(({ id }) => id.startsWith('date-order'));
  if (!asked) return;
  const times = new Float64Array(operations.length + usage.length);
  operations.forEach(({ atMs }, index) => (times[index] = atMs));
  usage.forEach(({ timeMs }, index) => (times[operations.length + index] = timeMs));
  const gap = times.sort().findIndex((timeMs, index) => times[index + 1]! - timeMs > LONGEST_SILENCE_MS);
  if (gap < 0) return;
  const cause = say(
    'nothing happens between {from} and {to}. Check the order of day and month in each file; if it is right, replay each period by itself.',
    'nada acontece entre {from} e {to}. Confira a ordem de dia e mês em cada arquivo; se estiver certa, reproduza cada período separadamente.',
    { from: dateText(times[gap]!), to: dateText(times[gap + 1]!) },
  );
  throw new FileError(asked.group?.en ?? interview.sheets[0]!.name, cause);
}

/** The closest view that shows the worst moment together with the start of its throttling. */
function zoomOn({ history, length }: CapacityRun, worst: number): string | undefined {
  const calm = history.pct10m.findLastIndex((pct, step) => step < worst && pct <= 100);
  return ['1h', '6h', '1d', '7d'].find((zoom) => {
    const page = spanMs(zoom) / TIMEPOINT_MS;
    return page < length && Math.min(worst - (worst % page), length - page) <= calm;
  });
}

function* interpret(interview: Interview): Task<Imported> {
  const [operations, readings] = [new Operations(), new Readings()];
  const sheets = yield* oneCapacity(interview);
  for (const [index, sheet] of sheets.entries()) {
    const parts = split(sheet);
    const titles = (lang: 'en' | 'pt') => parts.map(([kind]) => KINDS[kind].title[lang]).join(', ');
    interview.describe(sheet, { en: titles('en'), pt: titles('pt') });
    for (const [kind, rows] of parts) {
      const task =
        kind === 'operations'
          ? operations.read(interview, rows)
          : kind === 'usage'
            ? readings.readUsage(interview, rows)
            : readings.readStates(interview, rows);
      yield* part(task, index, 2 * sheets.length);
    }
  }
  yield 0.5;
  const { usage, pauses } = readings.timeline();
  yield 0.5;
  const recorded = operations.all;
  yield 0.5;
  checkPeriod(sheets[0]!.name, { operations: recorded, usage, pauses });
  checkDateOrder(interview, { operations: recorded, usage, pauses });
  const why = operations.sku ? undefined : say('The files do not say.', 'Os arquivos não dizem.');
  const sku =
    usage[0]?.sku ??
    interview.require({ id: 'sku', label: say('SKU', 'SKU'), options: SKUS, guess: operations.sku, why });
  interview.requireComplete();

  const incident = { sku, operations: recorded, usage, pauses };
  const { scenario, run } = yield* part(replayOf(incident), 1, 2);
  yield 1;
  const cutOff = interview.sheets.filter(isCutOff).map(({ name }) => name);
  const report = reportOf(incident, run, { operations, stateChanges: readings.stateChanges, cutOff });
  const { pct10m } = run.history;
  const step = pct10m.indexOf(pct10m.reduce((most, pct) => Math.max(most, pct)));
  const slowTables = () => otherSkus(scenario);
  return { scenario, run, step, ui: { zoom: zoomOn(run, step) }, report: { ...report, slowTables } };
}

export const importer = tableImporter({
  wants: say(
    'Replay an incident of your own. Bring exports of the Metrics app (the utilization chart, a timepoint’s tables, system events), capacity events or FUAM’s timepoints. Several together tell more.',
    'Reproduza um incidente seu. Traga exportações do Metrics app (o gráfico de utilização, as tabelas de um timepoint, os eventos do sistema), eventos de capacidade ou os timepoints do FUAM. Juntos, eles dizem mais.',
  ),
  exports: [savedRun('capacity')],
  recognises,
  interpret,
});
