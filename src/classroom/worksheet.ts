import type { Rule } from '../../sims/core/rules.ts';
import type { Lang } from '../figure/language.ts';
import type { Figure } from '../figure/marks.ts';
import { filled, formatMeasure, type Reading } from '../player/lesson/judge.ts';
import type { Condition, Lesson } from '../player/lesson/schema.ts';
import { changed } from '../player/lesson/script.ts';
import type { Wording } from '../player/lesson/wording.ts';
import { Session } from '../player/session.ts';
import { TEXT } from '../player/text.ts';
import { letterOf, viewOf } from '../player/view.ts';
import type { Widget } from '../player/widget.ts';
import { differences } from './differences.ts';

const FIGURE = { width: 908, height: 420 };

export interface Picture {
  figure: Figure;
  caption: string;
  code?: string;
}

/** A lesson on paper. Its answers and numbers are the model's, just as on screen. */
export interface Worksheet {
  question: string;
  options: { letter: string; label: string; reply: string; right: boolean }[];
  /** At the question, with the future hidden. */
  asked: Picture;
  /** At the deciding moment. */
  decided: Picture;
  explanations: { text: string; rule?: Rule }[];
  leavesOut?: string;
  turn?: { text: string; goal: string[]; hint?: string; solution: string[] };
}

export async function worksheetOf(widget: Widget, lesson: Lesson, lang: Lang): Promise<Worksheet> {
  const session = new Session(widget);
  await session.open({ lesson }, lang);
  if (!session.lesson) throw session.error;
  const { script } = session.lesson;
  const say = (words: Wording, reading: Reading) => filled(words, widget, reading, lang);
  const sayAt = (beat: number, words: Wording) => {
    const { scene, rival, step } = script.staging(beat);
    return say(words, { run: scene.run, rival: rival?.run, step });
  };
  const pictureAt = (beat: number) => {
    session.goToBeat(beat, false);
    const view = viewOf(session, { lang, ...FIGURE });
    return { figure: widget.figure(view), caption: widget.caption(view).text, code: widget.code?.(view) };
  };
  const { predict, explain, leavesOut, turn } = lesson;
  const [firstExplanation, lastBeat] = [script.phases.indexOf('explain'), script.phases.length - 1];
  const goalText = ({ label, measure, of, op, value }: Condition) =>
    label
      ? sayAt(lastBeat, label)
      : `${widget.measures[measure]!.label[lang]}${of ? ` (${of})` : ''}: ${TEXT[lang].operators[op]} ${formatMeasure(widget, measure, value, lang)}`;
  return {
    question: sayAt(0, predict.text),
    options: predict.options.map(({ label, reply }, index) => ({
      letter: letterOf(index),
      label: sayAt(0, label),
      reply: say(reply, script.optionReading(index)),
      right: script.verdicts[index]!,
    })),
    asked: pictureAt(0),
    decided: pictureAt(1),
    explanations: explain.map(({ text, rule }, index) => ({
      text: sayAt(firstExplanation + index, text),
      rule: rule !== undefined && Object.hasOwn(widget.rules, rule) ? widget.rules[rule] : undefined,
    })),
    leavesOut: leavesOut && sayAt(script.phases.lastIndexOf('explain'), leavesOut),
    turn: turn && {
      text: sayAt(lastBeat, turn.text),
      goal: turn.goal.map(goalText),
      hint: turn.hint && sayAt(lastBeat, turn.hint),
      solution: differences(changed(lesson.scenario, turn.change), script.solution),
    },
  };
}
