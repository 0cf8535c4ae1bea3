import { midnightMs } from '../../core/time.ts';
import { filesToCopy, positionIn, reader, schemaOf } from '../../delta/index.ts';
import { indexOfName, type Column, type Row } from '../../sql/index.ts';
import { Failure } from '../facts.ts';
import type { Scenario } from '../scenario.ts';
import { sourceOf, type LandedFile } from '../shop.ts';

export const SOURCE: Column = { name: '_source', type: 'string' };
const RESCUED: Column = { name: '_rescued_data', type: 'string' };

/** What one load will append to bronze. */
export interface Batch {
  files: LandedFile[];
  columns: Column[];
  rows: Row[];
  mergeSchema: boolean;
  /** In the files, and left out of the schema. */
  unknownColumns: string[];
}

/** Loads one folder into one table, and holds what its method remembers between runs. */
export class Ingestion {
  readonly #loadedNames = new Set<string>();
  /** Auto Loader's, kept in its checkpoint. */
  #schema: Column[] | undefined;
  readonly #settings: Scenario['ingest'];

  constructor(settings: Scenario['ingest']) {
    this.#settings = settings;
  }

  /** COPY INTO keeps its list with the table, so only Auto Loader has a checkpoint to lose. */
  loseCheckpoint(): void {
    if (this.#settings.method !== 'autoLoader') return;
    this.#loadedNames.clear();
    this.#schema = undefined;
  }

  /** Adds the files' new columns. Those that it has keep their types. */
  updateSchema(files: LandedFile[]): void {
    this.#schema?.push(...this.#newColumns(files));
  }

  /** `todayMs` is when the pipeline run began. Throws where Auto Loader would stop. */
  read(listing: LandedFile[], todayMs: number): Batch {
    const { method, inferSchema, mergeSchema, schemaEvolutionMode: mode } = this.#settings;
    const files = listing.filter((file) => this.#wants(file, todayMs));
    if (method !== 'autoLoader' || files.length === 0) {
      const columns = schemaOf(files, inferSchema);
      return { files, ...rowsOf(files, columns, false), mergeSchema, unknownColumns: [] };
    }
    this.#schema ??= schemaOf(files, inferSchema);
    const unknownColumns = this.#newColumns(files).map(({ name }) => name);
    if (unknownColumns.length > 0 && (mode === 'addNewColumns' || mode === 'failOnNewColumns')) {
      if (mode === 'addNewColumns') this.updateSchema(files);
      throw new Failure({ kind: 'new-column', mode, columns: unknownColumns });
    }
    return { files, ...rowsOf(files, this.#schema, mode !== 'none'), mergeSchema: true, unknownColumns };
  }

  /** Call it once the batch is committed. */
  remember({ files }: Batch): void {
    for (const { name } of files) this.#loadedNames.add(name);
  }

  #wants({ name, landedMs }: LandedFile, todayMs: number): boolean {
    const { method, force } = this.#settings;
    if (method === 'append') return midnightMs(landedMs) === midnightMs(todayMs);
    return filesToCopy(this.#loadedNames, [name], method === 'copyInto' && force).length > 0;
  }

  #newColumns(files: LandedFile[]): Column[] {
    return schemaOf(files, this.#settings.inferSchema).filter(
      ({ name }) => indexOfName(this.#schema ?? [], name) < 0,
    );
  }
}

/** With `rescue`, whatever the schema has no place for is kept as JSON. */
function rowsOf(files: LandedFile[], schema: Column[], rescue: boolean): Pick<Batch, 'columns' | 'rows'> {
  const readers = schema.map(({ type }) => reader(type));
  const rows = files.flatMap((file) => {
    const positions = schema.map(({ name }) => positionIn(file, name));
    return file.rows.map((cells, row): Row => {
      const values = readers.map((read, column) => read(cells[positions[column]!] ?? null));
      if (!rescue) return [...values, sourceOf(file, row)];
      const unplaced = file.header
        .map((name, position) => [name, cells[position]] as const)
        .filter(
          ([, cell], position) => cell !== null && (values[positions.indexOf(position)] ?? null) === null,
        );
      return [
        ...values,
        unplaced.length > 0 ? JSON.stringify(Object.fromEntries(unplaced)) : null,
        sourceOf(file, row),
      ];
    });
  });
  return { columns: [...schema, ...(rescue ? [RESCUED] : []), SOURCE], rows };
}
