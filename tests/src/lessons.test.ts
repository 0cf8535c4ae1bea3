import { describe, expect, test } from 'vitest';
import { finish } from '../../sims/core/task.ts';
import { boxOf } from '../../src/figure/labels.ts';
import { flatten } from '../../src/figure/marks.ts';
import { filled, holds } from '../../src/player/lesson/judge.ts';
import { parseLesson } from '../../src/player/lesson/schema.ts';
import { Script } from '../../src/player/lesson/script.ts';
import { Session } from '../../src/player/session.ts';
import { viewOf } from '../../src/player/view.ts';

const widgets = Object.values(
  import.meta.glob('../../src/widgets/*/widget.ts', { eager: true, import: 'widget' }),
);
const LANGS = ['en', 'pt'];
const BROKEN = /NaN|undefined|Infinity|\[object|\{[\w.]+(:[^}]*)?(@-?\d+)?\}/;

const marksOf = (marks, dx = 0) =>
  flatten(marks).flatMap((mark) =>
    mark.kind === 'group' ? marksOf(mark.marks, dx + (mark.at?.x ?? 0)) : [{ ...mark, x: mark.x + dx }],
  );

for (const widget of widgets) {
  const lessons = await widget.lessons();

  describe(widget.about.sim, () => {
    test('every measure has a label, and every lesson its own id', () => {
      expect(Object.keys(widget.measures).sort()).toEqual([...widget.simulator.measures].sort());
      expect(new Set(lessons.map(({ id }) => id)).size).toBe(lessons.length);
    });

    test('one lesson asks which option, and runs each', () => {
      expect(
        lessons.some(
          ({ predict }) => predict.options.length > 3 && predict.options.every(({ change }) => change),
        ),
      ).toBe(true);
    });

    test('the same letter is not right in most lessons', () => {
      const answers = lessons.map((lesson) =>
        finish(Script.prepare(lesson, widget.simulator)).verdicts.indexOf(true),
      );
      const counts = answers.map((answer) => answers.filter((each) => each === answer).length);
      expect(Math.max(...counts)).toBeLessThanOrEqual(lessons.length / 2);
    });

    describe.each(lessons.map((lesson) => [lesson.id, lesson]))('%s', (id, lesson) => {
      const prepare = () =>
        finish(
          Script.prepare(parseLesson(JSON.parse(JSON.stringify(lesson)), widget.simulator), widget.simulator),
        );

      test('it is plain data, and its question has one right answer', () => {
        expect(prepare().verdicts.filter(Boolean)).toHaveLength(1);
      });

      test('its goal starts unmet, and its solution meets it', () => {
        const script = prepare();
        const unmet = (run) => lesson.turn.goal.filter((condition) => !holds(condition, run, -1));
        expect(unmet(script.staging(script.phases.length - 1).scene.run)).not.toEqual([]);
        expect(unmet(finish(widget.simulator.simulation(widget.simulator.parse(script.solution))))).toEqual(
          [],
        );
      });

      test.each(LANGS)('its words are whole and short in %s', (lang) => {
        const script = prepare();
        const at = (beat, words) => {
          const { scene, rival, step } = script.staging(beat);
          expect(words[lang]).toBeTypeOf('string');
          return filled(words, widget, { run: scene.run, rival: rival?.run, step }, lang);
        };
        const explanations = lesson.explain.map(({ text }, index) => at(2 + index, text));
        const texts = [
          ...[lesson.title, lesson.predict.text, ...lesson.predict.options.map(({ label }) => label)].map(
            (words) => at(0, words),
          ),
          ...lesson.predict.options.map(({ reply }, option) =>
            filled(reply, widget, script.optionReading(option), lang),
          ),
          ...explanations,
          ...[lesson.turn.text, lesson.turn.hint].map((words) => at(script.phases.length - 1, words)),
        ];
        expect(texts.filter((text) => BROKEN.test(text))).toEqual([]);
        expect(
          explanations.filter(
            (text) => text.split(' ').filter((word) => /^\p{L}{2}/u.test(word)).length > 60,
          ),
        ).toEqual([]);
        for (const { rule } of lesson.explain) if (rule) expect(widget.rules).toHaveProperty([rule]);
      });

      test('every beat draws inside its figure, wide and narrow, in both languages', async () => {
        const session = new Session(widget, () => {});
        await session.open({ lesson: id }, 'en');
        await expect.poll(() => session.lesson, { timeout: 60_000 }).toBeDefined();
        for (const beat of session.lesson.script.phases.keys()) {
          session.goToBeat(beat, false);
          for (const size of LANGS.flatMap((lang) => [
            { lang, width: 908, height: 470 },
            { lang, width: 308 },
          ])) {
            const view = viewOf(session, { ...size, editable: true });
            const figure = widget.figure(view);
            const marks = marksOf(figure.marks);
            const texts = [
              figure.alt,
              widget.caption(view).text,
              ...marks.map((mark) => mark.text ?? mark.d),
            ];
            expect(texts.filter((text) => BROKEN.test(text))).toEqual([]);
            const outside = marks.filter(
              (mark) =>
                mark.kind === 'label' && (boxOf(mark).left < -8 || boxOf(mark).right > figure.width + 8),
            );
            expect(outside.map(({ text }) => `${text} (beat ${beat}, ${size.width} px)`)).toEqual([]);
            expect(widget.tables(view).length).toBeGreaterThan(0);
          }
        }
      });
    });
  });
}

test('a claim that names no row is refused by its place, and such a number stays as written', () => {
  const widget = widgets.find(({ about }) => about.sim === 'scd');
  const option = { label: 'a', reply: 'b', claims: [{ measure: 'value', op: '=', value: 1 }] };
  const { scenario } = widget.example('en');
  const lesson = { scenario, predict: { options: [option, option] }, run: { step: 0 }, explain: [] };
  expect(() => finish(Script.prepare(lesson, widget.simulator))).toThrow(
    'predict.options[0].claims[0].of is missing',
  );
  const run = finish(widget.simulator.simulation(scenario));
  expect(filled('{value}', widget, { run, step: 0 }, 'en')).toBe('{value}');
});
