import { seededRandom } from '../../core/random.ts';
import { fail } from '../../sql/index.ts';
import { elsewhere } from '../constraints.ts';
import { schemaOf, type Execution } from '../session.ts';
import { Table, type FolderDataset } from '../table.ts';
import { alreadyExists } from './create.ts';
import { nameFrom } from './typed-write.ts';

/** Puts a copy of a real table's folder in the lakehouse. The dataset itself never changes. */
export function openTable(
  execution: Execution,
  { table, dataset }: { table: string; dataset: string },
): void {
  const { session } = execution;
  const folder =
    (session.datasets?.get(dataset) as Partial<FolderDataset> | undefined)?.folder ??
    fail('PATH_NOT_FOUND', `Path does not exist: ${dataset}.`);
  const name = elsewhere(() => nameFrom(table));
  const key = session.keyOf(name);
  execution.requireSchema(schemaOf(key), name);
  if (session.tables.has(key) || session.views.has(key)) alreadyExists(name);
  session.register((execution.focus = Table.from(key, folder, session.step)), key);
  // The table may be an export, whose files have the very names that a new session would draw.
  session.random = seededRandom(session.random() * 2 ** 32 + folder.files.length);
  session.nowMs = Math.max(session.nowMs, folder.commits.at(-1)!.timeMs);
  execution.note({ kind: 'catalog', change: 'created', what: 'table', name: key });
}
