import type { Value } from '../core/dataset.ts';
import { seededRandom } from '../core/random.ts';
import type { Task } from '../core/task.ts';
import { DAY_MS, DEFAULT_DAY_MS, SECOND_MS, spanMs } from '../core/time.ts';
import { opensVersion, rowLayout, type GeneratorSettings, type LoadKind, type Settings } from './scenario.ts';
import { shouldPause } from './store/column.ts';

const DISTINCT_VALUES = 12;
const DELETE_SHARE = 0.02;

/**
 * Made-up rows. Stored scenarios depend on this exact output.
 * Extracts with one seed are successive days of one source. A change event's content depends only on its key and
 * time, so generated batches never conflict.
 */
export function* generateColumns(
  settings: Settings,
  kind: LoadKind,
  { rows, seed, day, changed, churn, keys = rows, skew, over }: GeneratorSettings,
  timeMs: number,
  loadIndex: number,
): Task<Value[][]> {
  const random = seededRandom(seed + 7919 * loadIndex);
  const chanceOf = (number: number) => seededRandom(Math.imul(number, 0x9e3779b1) ^ seed)();
  const pools = settings.columns.map(({ name }) =>
    Array.from({ length: DISTINCT_VALUES }, (_, value) => `${name} ${value + 1}`),
  );
  const moving = Math.max(0, settings.columns.findIndex(opensVersion));
  const columns = rowLayout(settings, kind).map(() => new Array<Value>(rows));
  const firstMember = Math.round((day - 1) * churn * rows);
  const overSeconds = spanMs(over) / SECOND_MS;
  let column = 0;
  let row = 0;
  const put = (value: Value) => (columns[column++]![row] = value);

  for (; row < rows; row++) {
    column = 0;
    const isEvent = kind === 'cdc' || kind === 'facts';
    const member = isEvent ? Math.floor(random() ** (1 + skew) * keys) : firstMember + row;
    const secondsAgo = isEvent ? Math.floor(random() * overSeconds) : 0;
    const eventMs = timeMs - secondsAgo * SECOND_MS;
    const chance = chanceOf(kind === 'cdc' ? member * 31 + eventMs / SECOND_MS : member);
    const changes = Math.floor(kind === 'cdc' ? chance * DISTINCT_VALUES : chance + (day - 1) * changed);
    if (kind === 'facts') put(`${loadIndex + 1}-${row + 1}`);
    if (isEvent) put(eventMs);
    if (kind === 'cdc') put(chance < DELETE_SHARE ? 'delete' : 'upsert');
    if (settings.highWaterMark) {
      const bornDay = member < rows ? 0 : Math.ceil((member - rows + 0.5) / (churn * rows));
      const modifiedDay = Math.max(bornDay, changes && Math.ceil((changes - chance) / changed));
      put(settings.highWaterMark.type === 'time' ? DEFAULT_DAY_MS + modifiedDay * DAY_MS : modifiedDay);
    }
    for (let part = 0; part < settings.key.length; part++) put(part === 0 ? `K${member + 1}` : member % 3);
    if (kind === 'facts') put(Math.round(100 + random() * 49_900) / 100);
    else
      pools.forEach((pool, index) =>
        put(pool[(member + index + (index === moving ? changes : 0)) % DISTINCT_VALUES]!),
      );
    if (shouldPause(row)) yield row / rows;
  }
  return columns;
}
