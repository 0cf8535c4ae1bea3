import { finish } from '../../../sims/core/task.ts';
import { DAY_MS } from '../../../sims/core/time.ts';
import { folderOf, simulate } from '../../../sims/delta/index.ts';
import { fileOf, type SourceFile } from '../importer.ts';
import { dateText } from '../say.ts';
import { tableFiles } from './export.ts';

/** A real table to try the reader on: three weeks of daily loads, written out by the simulator. */
export function sampleFiles(): Promise<SourceFile[]> {
  const loads = (days: number, firstId: number) => ({
    repeat: days,
    every: '1d',
    sql: `INSERT INTO sales SELECT ${firstId} + {i} * 100 + id, if(id % 3 = 0, 'south', 'north'), current_date(), 10 + (id * 37 + {i}) % 90 FROM range(12)`,
  });
  const run = simulate({
    format: 1,
    sim: 'delta',
    engine: '3.2',
    start: dateText(Date.now() - 22 * DAY_MS).slice(0, 10),
    steps: [
      'CREATE TABLE sales (id BIGINT, region STRING, day DATE, amount DECIMAL(10,2))',
      loads(6, 0),
      'UPDATE sales SET amount = amount * 1.1 WHERE id < 400',
      loads(12, 1000),
      'DELETE FROM sales WHERE id BETWEEN 1100 AND 1305',
      loads(3, 3000),
    ],
  });
  const files = finish(tableFiles('sales', folderOf(run, Infinity)!));
  return Promise.resolve(files.map(({ path, bytes }) => fileOf(`sales/${path}`, bytes)));
}
