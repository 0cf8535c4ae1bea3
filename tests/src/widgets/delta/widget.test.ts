import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { finish } from '../../../../sims/core/task.ts';
import { parseScenario, simulate } from '../../../../sims/delta/index.ts';
import { boxOf } from '../../../../src/figure/labels.ts';
import { flatten } from '../../../../src/figure/marks.ts';
import { Session } from '../../../../src/player/session.ts';
import { viewOf } from '../../../../src/player/view.ts';
import { factText } from '../../../../src/widgets/delta/fact-text/index.ts';
import { actionsFor } from '../../../../src/widgets/delta/console/actions.ts';
import { replaceStep, runSteps, supplyTable } from '../../../../src/widgets/delta/console/edits.ts';
import { stepsFrom, textOf } from '../../../../src/widgets/delta/console/script.ts';
import { EXAMPLE, LOADED, sales } from '../../../../src/widgets/delta/examples.ts';
import { lookOf, pickVersion } from '../../../../src/widgets/delta/look.ts';
import { resumedSimulation } from '../../../../src/widgets/delta/resume.ts';
import { widget } from '../../../../src/widgets/delta/widget.ts';
import { WORDS } from '../../../../src/widgets/delta/words.ts';

/** A player with no DOM. `view()` waits for any run in progress. */
async function opened(scenario) {
  const session = new Session(widget);
  await session.open({ scenario, step: 1e9 }, 'en');
  const view = async (size = { width: 644, height: 370 }, lang = 'en') => {
    while (session.runner.progress !== undefined) await new Promise((done) => setTimeout(done));
    return viewOf(session, { lang, editable: true, ...size });
  };
  return { session, view };
}

const marksOf = (marks, { x = 0, y = 0 } = {}) =>
  flatten(marks).flatMap((mark) =>
    mark.kind === 'group'
      ? marksOf(mark.marks, { x: x + (mark.at?.x ?? 0), y: y + (mark.at?.y ?? 0) })
      : { ...mark, x: mark.x + x, y: mark.y + y },
  );

function labelFaults({ marks, width, height }) {
  const boxes = marksOf(marks).flatMap((mark) => (mark.text ? { text: mark.text, ...boxOf(mark) } : []));
  const overlap = (a, b) =>
    a.left + 2 < b.right && b.left + 2 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  return boxes.flatMap((box, index) => [
    ...(box.left < -4 || box.right > width + 4 || box.top < -2 || box.bottom > height + 2
      ? [`${box.text} is outside`]
      : []),
    ...boxes
      .slice(0, index)
      .flatMap((other) => (overlap(box, other) ? `${box.text} is over ${other.text}` : [])),
  ]);
}

const allActions = (view) => {
  const { main, more } = actionsFor(lookOf(view).table, WORDS.en);
  return { ...main, ...more };
};

describe('the console', () => {
  test.each([
    { wait: '8 days' },
    { at: '2026-02-01' },
    { repeat: 3, every: '1m', sql: 'INSERT INTO t VALUES ({i})' },
    { race: ['DELETE FROM t', "UPDATE t SET a = ';'"] },
    { file: 'Files/a.csv', text: 'id\n1' },
  ])('%j reads back as it is spelled, among SQL', (step) => {
    const after = step.repeat ? [] : ['SELECT 2'];
    expect(stepsFrom(`SELECT 1\n${textOf(step)}\n\n${after.join()}`)).toEqual(['SELECT 1', step, ...after]);
  });

  test('a wrong command is refused by name, and the scenario stays', async () => {
    const { session, view } = await opened(EXAMPLE);
    expect(runSteps(await view(), stepsFrom('%wait a while'))).toBe(false);
    expect(session.error.path).toBe('steps[6].wait');
    expect((await view()).scenario).toEqual(EXAMPLE);
  });

  test('pasted notes stop at their first error, and one statement of them can be replaced', async () => {
    const { view } = await opened(sales([]));
    runSteps(
      await view(),
      stepsFrom('DELETE FROM sales WHERE id = 1;\nDELET FROM sales;\nDELETE FROM sales WHERE id = 3'),
    );
    expect((await view()).step).toBe(2);
    replaceStep(await view(), ['DELETE FROM sales WHERE id = 2']);
    const { run, step } = await view();
    expect([step, run.length, run.measure('errors', 3), run.measure('rows', 3)]).toEqual([2, 4, 0, 5]);
  });

  test('one sample table serves all the statements of the notes', async () => {
    const { view } = await opened(sales([], []));
    const notes = [
      'OPTIMIZE silver.orders ZORDER BY (CustomerId)',
      "OPTIMIZE silver.orders WHERE OrderDate >= '2024-01-01'",
      'ALTER TABLE silver.orders ADD COLUMNS (Note STRING)',
      "SELECT Status, Note FROM silver.orders WHERE Status = 'open'",
      'RESTORE TABLE silver.orders TO VERSION AS OF 41',
    ];
    runSteps(await view(), [notes.join(';\n')]);
    supplyTable(await view(), 'silver.orders', notes[0]);
    const { run, step } = await view();
    expect(run.statement(step).sql).toBe(notes[0]);
    expect([run.measure('errors', Infinity), run.measure('lastOperation', Infinity)]).toEqual([0, 'RESTORE']);
  });

  test.each([
    ['the example', EXAMPLE],
    [
      'awkward names and types',
      sales(
        [
          `CREATE TABLE \`order\` (name STRING, at TIMESTAMP, price DECIMAL(6,2), ok BOOLEAN, day DATE) USING DELTA`,
          `INSERT INTO \`order\` VALUES ('O\\'Neil', TIMESTAMP'2026-01-01 10:00:00', 1.5, true, DATE'2026-01-02'), ('b', NULL, NULL, NULL, DATE'2026-01-03')`,
        ],
        [],
      ),
    ],
  ])('every action runs on %s', async (_, scenario) => {
    const { view } = await opened(scenario);
    const failures = Object.entries(allActions(await view())).flatMap(([name, text]) => {
      const run = simulate(parseScenario({ ...scenario, steps: [...scenario.steps, ...stepsFrom(text)] }));
      const errors = run.measure('errors', Infinity) - run.measure('conflicts', Infinity);
      return errors ? `${name}: ${run.measure('errorClass', Infinity)}` : [];
    });
    expect(failures).toEqual([]);
  });
});

const SIZES = [{ width: 644, height: 370 }, { width: 393, height: 250 }, { width: 308 }];

test('after any actions, every fact is worded and no label collides', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.nat(), { minLength: 3, maxLength: 7 }),
      fc.boolean(),
      async (choices, fabric) => {
        const { view } = await opened({ ...sales([]), preset: fabric ? 'fabric' : 'open-source' });
        for (const choice of choices) {
          const texts = Object.values(allActions(await view()));
          runSteps(await view(), stepsFrom(texts[choice % texts.length]));
          if (choice % 3 === 0) pickVersion(await view(), choice % 7);
          for (const [index, size] of SIZES.entries()) {
            const seen = await view(size, (choice + index) % 2 ? 'en' : 'pt');
            const said = seen.run.facts(seen.step).map((fact) => factText(fact, WORDS[seen.lang]));
            expect(said.join(' ')).not.toMatch(/undefined|NaN|\[object/);
            expect(labelFaults(widget.figure(seen))).toEqual([]);
          }
        }
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 15) },
  );
});

test('a long history is drawn with a bounded number of marks', async () => {
  const trickle = { repeat: 2000, sql: "INSERT INTO sales VALUES ({i}, 'a', 1)" };
  const { view } = await opened(sales([trickle, 'DELETE FROM sales WHERE id % 2 = 0']));
  const figure = widget.figure(await view());
  expect(marksOf(figure.marks).length).toBeLessThan(500);
  expect(marksOf(figure.marks).map(({ text }) => text)).toContain('tombstone: 1,002 files');
  expect(labelFaults(figure)).toEqual([]);
});

test('a resumed run equals a fresh one, and leaves earlier runs as they were', () => {
  const step = fc.constantFrom(
    ...LOADED,
    'DELETE FROM sales WHERE id = 2',
    'OPTIMIZE sales',
    'VACUUM sales',
    'RESTORE TABLE sales TO VERSION AS OF 1',
    'ALTER TABLE sales RENAME TO old',
    'DROP TABLE sales',
    { wait: '31 days' },
    { repeat: 10, sql: "INSERT INTO sales VALUES ({i}, 'a', 1)" },
  );
  const seen = (run) => [run.length, run.frame(Infinity), run.strata(Infinity)];
  fc.assert(
    fc.property(fc.array(fc.tuple(step, fc.nat(5)), { maxLength: 8 }), (edits) => {
      let steps = [];
      const runs = edits.map(([added, undo]) => {
        steps = [...(undo ? steps : steps.slice(1)), added];
        return [sales(steps), finish(resumedSimulation(sales(steps)))];
      });
      for (const [scenario, run] of runs) expect(seen(run)).toEqual(seen(simulate(scenario)));
    }),
    { numRuns: 30 },
  );
});
