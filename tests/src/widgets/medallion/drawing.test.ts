import { expect, test } from 'vitest';
import { NIGHTLY } from '../../../../sims/medallion/index.ts';
import { boxOf } from '../../../../src/figure/labels.ts';
import { flatten } from '../../../../src/figure/marks.ts';
import { Session } from '../../../../src/player/session.ts';
import { viewOf } from '../../../../src/player/view.ts';
import { widget } from '../../../../src/widgets/medallion/widget.ts';

const marksOf = (marks) =>
  flatten(marks).flatMap((mark) => (mark.kind === 'group' ? marksOf(mark.marks) : mark));
const every = (kind, length) => ({ name: kind, at: '03:00', every: length, activities: [{ do: kind }] });

async function opened(fields) {
  const session = new Session(widget);
  await session.open({ scenario: { format: 1, sim: 'medallion', ...fields } }, 'en');
  expect(session.error).toBeUndefined();
  return session;
}

const SCENARIOS = {
  empty: { days: 1, shop: false, pipelines: [] },
  'no stream to read': {
    days: 1,
    pipelines: [every('dashboard', '1d'), every('optimize', '1d'), every('facts', '1d')],
  },
  'every incident': {
    days: 3,
    shop: { dirty: true, discountsFromDay: 3 },
    silver: { dedupe: false, expectations: [{ expect: 'amount > 50', action: 'drop' }] },
    ingest: { force: true },
    stream: {},
    pipelines: [NIGHTLY, every('dashboard', '12h'), every('optimize', '1d')],
    files: [{ name: 'sales_01.csv', at: '12:00', header: ['sale_id', 'amount'], rows: [['X', -5]] }],
    events: [
      { at: '05:00', do: 'moveTarget', to: 'Files/x' },
      { at: '06:00', do: 'deleteShortcut' },
      { at: '07:00', do: 'pointShortcut', to: 'Files/x' },
      { at: '08:00', do: 'rerun', pipeline: 'ETL' },
      { at: '09:00', do: 'loseCheckpoint' },
      { at: '10:00', do: 'updateSchema' },
      { at: '11:00', do: 'select', table: 'silver.sales' },
    ],
  },
};

test.each(Object.keys(SCENARIOS))(
  '%s: every step has whole words, and no two labels collide',
  async (name) => {
    const session = await opened(SCENARIOS[name]);
    for (let step = 0; step < session.run.length; step++) {
      for (const size of [
        { lang: 'en', width: 908, height: 470 },
        { lang: 'pt', width: 880, height: 350 },
        { lang: 'pt', width: 308 },
      ]) {
        const view = viewOf(session, { ...size, step, editable: true });
        const marks = marksOf(widget.figure(view).marks);
        const texts = [widget.caption(view).text, ...marks.map((mark) => mark.text ?? mark.d)];
        expect(texts.filter((text) => /NaN|undefined|Infinity/.test(text))).toEqual([]);
        const labels = marks.filter(({ text }) => text).map((mark) => ({ ...boxOf(mark), text: mark.text }));
        const collisions = labels.flatMap((a, index) =>
          labels
            .slice(index + 1)
            .filter(
              (b) =>
                a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 2 && b.top < a.bottom - 2,
            )
            .map((b) => `${a.text} / ${b.text} at step ${step}, ${size.width} px`),
        );
        expect(collisions).toEqual([]);
        for (const panel of widget.panels) panel.render(view);
      }
    }
  },
);

test('thousands of rows take a bounded number of marks', async () => {
  const session = await opened({ shop: { salesPerDay: 300 } });
  const view = viewOf(session, { lang: 'en', width: 908, height: 470, step: session.run.length - 1 });
  expect(marksOf(widget.figure(view).marks).length).toBeLessThan(300);
});
