import { capacity, SKUS, type CapacityScenario } from '../../../sims/capacity/index.ts';
import type { Totals } from '../../../sims/capacity/totals.ts';
import { part, type Task } from '../../../sims/core/task.ts';
import { MINUTE_MS } from '../../../sims/core/time.ts';
import { FORMATS } from '../../figure/format.ts';
import type { Lang } from '../../figure/language.ts';
import type { Table } from '../../figure/table.ts';
import { say } from '../say.ts';

const TITLE = say('What if it had been another SKU', 'E se fosse outro SKU');
const COLUMNS = [
  say('SKU', 'SKU'),
  say('#Throttled', '#Em throttling'),
  say('#Delayed', '#Atrasadas'),
  say('#Rejected', '#Rejeitadas'),
];
const NOTE = say(
  'To try more, move a job to another time, or turn on surge protection.',
  'Para testar mais, mova um job para outro horário ou ligue a surge protection.',
);

/** The same work on one size down and two sizes up, never resized. */
export function* otherSkus(scenario: CapacityScenario): Task<(lang: Lang) => Table[]> {
  const own = SKUS.indexOf(scenario.sku);
  const skus = SKUS.slice(Math.max(0, own - 1), own + 3);
  const actions = scenario.actions?.filter((action) => action.do !== 'resize');
  const trials: Totals[] = [];
  for (const [index, sku] of skus.entries()) {
    const run = yield* part(capacity.simulation({ ...scenario, sku, actions }), index, skus.length);
    trials.push(run.totals(run.length - 1));
  }
  return (lang) => {
    const { duration, number } = FORMATS[lang];
    const rows = trials.map(({ throttledMinutes, delayed, rejected }, index) => ({
      cells: [skus[index]!, duration(throttledMinutes * MINUTE_MS), number(delayed), number(rejected)],
      selected: skus[index] === scenario.sku,
    }));
    return [{ title: TITLE[lang], columns: COLUMNS.map((name) => name[lang]), rows, note: NOTE[lang] }];
  };
}
