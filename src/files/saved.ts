import * as v from 'valibot';
import { cellAt, type Dataset, type Datasets, type Value } from '../../sims/core/dataset.ts';
import { parseJson } from '../../sims/core/schema.ts';
import { FileError, type Export, type Reading, type SourceFile } from './importer.ts';
import { say } from './say.ts';
import { TABLE_LIMITS, tooMany } from './table/sheet.ts';

// The playground's own files: a scenario or lesson, and a saved run, which is a scenario with the data that it names.
// A saved run is JSON Lines: a heading, then each column's cells in order, some thousands to a line.

const SIGNATURE = '{"savedRun":1,';
const CELLS_A_LINE = 20_000;
const ADDRESS = /[^\s@]{1,64}@[^\s@]{1,255}\.\p{L}{2,}/gu;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const headingSchema = v.object({
  scenario: v.unknown(),
  step: count,
  datasets: v.array(v.object({ name: v.string(), rowCount: count, columns: v.array(v.string()) })),
});

/** Each address becomes a number of its own, so a change of address is still a change. */
function pseudonyms() {
  const numbers = new Map<string, number>();
  const numberOf = (address: string) => numbers.get(address) ?? numbers.set(address, numbers.size + 1).size;
  return (_key: unknown, value: unknown) =>
    typeof value === 'string' && value.includes('@')
      ? value.replace(ADDRESS, (address) => `[e-mail ${numberOf(address)}]`)
      : value;
}

export const savedRun = (sim: string): Export => ({
  label: say('Save this run, without e-mails', 'Salvar esta execução, sem e-mails'),
  name: `${sim}-run.jsonl`,
  needsImport: true,
  *write({ scenario, datasets, step }) {
    const scenarioText = JSON.stringify(scenario);
    const named = [...(datasets ?? [])].filter(([name]) => scenarioText.includes(JSON.stringify(name)));
    const shapes = named.map(([name, { rowCount, columns }]) => ({
      name,
      rowCount,
      columns: [...columns.keys()],
    }));
    const hide = pseudonyms();
    const lines = [`${JSON.stringify({ savedRun: 1, step, datasets: shapes, scenario }, hide)}\n`];
    const columns = named.flatMap(([, dataset]) => [...dataset.columns.values()]);
    for (const [index, cells] of columns.entries()) {
      for (let from = 0; from < cells.length; from += CELLS_A_LINE) {
        const length = Math.min(CELLS_A_LINE, cells.length - from);
        lines.push(
          `${JSON.stringify(Array.from({ length }, (_, row) => hide(row, cellAt(cells, from + row))))}\n`,
        );
        yield (index + from / cells.length) / columns.length;
      }
    }
    return lines;
  },
});

export interface Saved {
  /** A scenario or a lesson, still to be checked. */
  data: unknown;
  datasets?: Datasets;
  step?: number;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function* readRun(name: string, lines: string[]) {
  let row = 0;
  const damaged = () =>
    new FileError(
      name,
      say('this saved run is cut short or damaged.', 'esta execução salva está cortada ou danificada.'),
      row + 1,
    );
  const heading = v.safeParse(headingSchema, parsed(lines[0]!));
  if (!heading.success) throw damaged();
  const datasets = new Map<string, Dataset>();
  for (const { name, rowCount, columns: names } of heading.output.datasets) {
    const columns = new Map(names.map((column) => [column, [] as Value[]]));
    for (const cells of columns.values()) {
      while (cells.length < rowCount) {
        const more = parsed(lines[++row] ?? '');
        if (!Array.isArray(more) || cells.length + more.length > rowCount) throw damaged();
        if (more.some((cell) => typeof cell === 'object' && cell !== null)) throw damaged();
        for (const cell of more) cells.push(cell as Value);
        yield row / lines.length;
      }
    }
    if (columns.size === 0) throw damaged();
    datasets.set(name, { rowCount, columns });
  }
  return { data: heading.output.scenario, step: heading.output.step, datasets };
}

/** What one of the playground's own files holds, or nothing if these files are the user's data. */
export async function* readSaved(files: readonly SourceFile[]): Reading<Saved | undefined> {
  const [file] = files;
  if (!file || files.length > 1 || !/\.jsonl?$/i.test(file.path) || /\d{20}\.json$/.test(file.path)) return;
  if (file.size > TABLE_LIMITS.megabytes * 1e6) throw tooMany(file.path, 'megabytes');
  const bytes = await file.bytes();
  const decoder = new TextDecoder();
  if (decoder.decode(bytes.subarray(0, 100)).startsWith(SIGNATURE))
    return yield* readRun(file.path, decoder.decode(bytes).split('\n'));
  if (/l$/i.test(file.path)) return;
  const text = decoder.decode(bytes);
  // A table in JSON is an array, or has a whole object on each of several lines.
  const [, firstLine = '', more] = /^\s*(.*)\s*(\S)?/.exec(text)!;
  if (!firstLine.startsWith('{') || (more && parsed(firstLine))) return;
  return { data: parseJson(text, file.path) };
}
