import { InputError } from '../../../sims/core/input-error.ts';
import { alignedStep, clampStep, type MeasureValue, type Run } from '../../../sims/core/run.ts';
import { FORMATS } from '../../figure/format.ts';
import type { Lang } from '../../figure/language.ts';
import { TEXT } from '../text.ts';
import type { Widget } from '../widget.ts';
import type { Condition } from './schema.ts';
import { wordsIn, type Wording } from './wording.ts';

export const resolveStep = (run: Run, step: number): number =>
  clampStep(run, step < 0 ? run.length + step : step);

const ABOUT_SHARE = 0.1;

/** Undefined where the measure needs an `of` that is missing, or that an edit has taken away. */
export function measured(run: Run, name: string, step: number, of?: string): MeasureValue | undefined {
  try {
    return run.measure(name, step, of);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export const valueFor = ({ measure, of, step }: Condition, run: Run, defaultStep: number) =>
  measured(run, measure, resolveStep(run, step ?? defaultStep), of);

export function holds(condition: Condition, run: Run, defaultStep: number): boolean {
  const { op, value } = condition;
  const actual = valueFor(condition, run, defaultStep);
  if (actual === undefined) return false;
  if (typeof actual !== 'number' || typeof value !== 'number')
    return op === '!=' ? actual !== value : op === '=' && actual === value;
  const equal = Math.abs(actual - value) <= 1e-9 * Math.max(1, Math.abs(value));
  const verdicts = {
    '=': equal,
    '!=': !equal,
    '<': actual < value && !equal,
    '<=': actual < value || equal,
    '>': actual > value && !equal,
    '>=': actual > value || equal,
    about: equal || Math.abs(actual - value) <= ABOUT_SHARE * Math.abs(value),
  };
  return verdicts[op];
}

export function formatMeasure(widget: Widget, name: string, value: MeasureValue, lang: Lang): string {
  const format = widget.measures[name]?.format;
  if (format) return format(value, FORMATS[lang], lang);
  if (typeof value === 'boolean') return value ? TEXT[lang].yes : TEXT[lang].no;
  return typeof value === 'number' ? FORMATS[lang].number(value) : value;
}

/** Where the numbers in a lesson's words come from. */
export interface Reading {
  run: Run;
  step: number;
  rival?: Run;
}

/** The words, with each `{measure}` replaced by this run's value. Anything else in braces stays as written. */
export function filled(words: Wording, widget: Widget, { run, step, rival }: Reading, lang: Lang): string {
  const placeholder = /\{(A\.)?(\w+)(?::([^{}@]+))?(?:@(-?\d+))?\}/g;
  return wordsIn(lang, words).replace(
    placeholder,
    (whole, ofRival?: string, name?: string, of?: string, at?: string) => {
      const source = ofRival ? rival : run;
      if (!source || !name || !widget.simulator.measures.includes(name)) return whole;
      const value = measured(
        source,
        name,
        at ? resolveStep(source, Number(at)) : alignedStep(source, run, step),
        of,
      );
      return value === undefined ? whole : formatMeasure(widget, name, value, lang);
    },
  );
}
