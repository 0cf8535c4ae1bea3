import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { finish } from '../../../sims/core/task.ts';
import { changeBetween, draftOf, trueClaim } from '../../../src/authoring/draft.ts';
import { faultsOf } from '../../../src/authoring/faults.ts';
import { TEXT } from '../../../src/authoring/text.ts';
import { holds, measured } from '../../../src/player/lesson/judge.ts';
import { changed } from '../../../src/player/lesson/script.ts';
import { Session } from '../../../src/player/session.ts';
import { viewOf } from '../../../src/player/view.ts';
import { SIMULATORS } from '../../../src/widgets/catalogue.ts';

const { faults } = TEXT.en;
const saved = (data) => JSON.parse(JSON.stringify(data));

test('a saved change turns one scenario into the other, also where it lacks a field', () => {
  const scenario = fc.dictionary(
    fc.constantFrom('a', 'b', 'c'),
    fc.oneof(fc.nat(2), fc.array(fc.nat(1), { maxLength: 2 })),
  );
  fc.assert(
    fc.property(scenario, scenario, (from, to) => {
      expect(changed(from, saved(changeBetween(from, to) ?? {}))).toEqual(to);
      expect(changeBetween(from, saved(from))).toBeUndefined();
    }),
  );
});

describe.each(SIMULATORS.map((each) => [each.sim, each]))('%s', (_, listed) => {
  async function sandbox() {
    const widget = await listed.widget();
    const session = new Session(widget);
    await session.open({}, 'en');
    const faultsIn = (lesson) => {
      const outcomeOf = (change) => ({
        run: finish(widget.simulator.simulation(widget.simulator.parse(changed(lesson.scenario, change)))),
      });
      return faultsOf(lesson, outcomeOf, faults);
    };
    return { widget, session, faultsIn, view: viewOf(session, { lang: 'en', width: 908, height: 470 }) };
  }

  test('a new draft opens as a lesson with one right option, and lacks only its words', async () => {
    const { widget, session, view, faultsIn } = await sandbox();
    const draft = saved(draftOf(widget, view));
    expect(faultsIn(draft)).toEqual([faults.title, faults.question, faults.labels('A, B')]);
    expect(draft.predict.step).toBeGreaterThan(0);
    await session.open({ lesson: draft }, 'en');
    expect(session.lesson.script.verdicts).toEqual([true, false]);
  });

  test('any measure gives a claim that holds', async () => {
    const {
      widget,
      view: { run, step },
    } = await sandbox();
    const failing = widget.simulator.measures.filter(
      (name) =>
        measured(run, name, step) !== undefined && !holds(saved(trueClaim(run, step, name)), run, step),
    );
    expect(failing).toEqual([]);
  });

  test('a built-in lesson has nothing left to do, until it is spoilt', async () => {
    const { faultsIn } = await sandbox();
    const [lesson] = await listed.lessons();
    const { predict, turn } = lesson;
    expect(faultsIn(lesson)).toEqual([]);
    expect(faultsIn({ ...lesson, turn: { ...turn, solution: {} } })).toEqual([faults.solutionFails]);
    expect(faultsIn({ ...lesson, turn: { ...turn, change: { ...turn.change, ...turn.solution } } })).toEqual([
      faults.goalAlreadyMet,
    ]);
    expect(
      faultsIn({ ...lesson, predict: { ...predict, options: [...predict.options, ...predict.options] } }),
    ).toEqual([expect.stringContaining('More than one option')]);
  });
});
