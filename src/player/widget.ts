import type { CSSResultGroup, TemplateResult } from 'lit';
import type { Datasets } from '../../sims/core/dataset.ts';
import type { Cause } from '../../sims/core/input-error.ts';
import type { Rule } from '../../sims/core/rules.ts';
import type { Envelope, MeasureValue, Run, Simulator } from '../../sims/core/run.ts';
import type { Task } from '../../sims/core/task.ts';
import type { Formats } from '../figure/format.ts';
import type { Lang, Localized } from '../figure/language.ts';
import type { Figure } from '../figure/marks.ts';
import type { Colour } from '../figure/palette.ts';
import type { Table } from '../figure/table.ts';
import type { Term } from './glossary.ts';
import type { Condition, Lesson } from './lesson/schema.ts';

/** A scenario together with its run. */
export interface Scene<S extends Envelope = Envelope, R extends Run = Run> {
  scenario: S;
  run: R;
  datasets?: Datasets;
}

/**
 * What the reader has picked or opened, apart from the scenario. Links and lessons carry it, so a widget
 * must put up with any value. The player itself uses `panel` and `table`.
 */
export type Ui = Readonly<Record<string, string | undefined>>;

/** An option of the lesson's question, for the figure to draw where its claim lies. */
export interface Guess {
  letter: string;
  label: string;
  claim: Condition & { step: number };
  chosen: boolean;
  /** Absent once the answer is given. */
  choose?: () => void;
}

export interface EditOptions {
  /** Edits that share a gesture are one undo. */
  gesture?: object;
  /** Where to stand afterwards; by default, the same step. Infinity is the last. */
  step?: number | ((run: Run) => number);
  ui?: Ui;
  /** It is another scenario altogether, so what was picked and the ghost of the last run are dropped. */
  afresh?: boolean;
  datasets?: Datasets;
  /** The run of this very scenario, if it has been checked and run already. */
  run?: Run;
}

export type Answer<T> = { value: T; busy?: undefined } | { value?: undefined; busy: TemplateResult };

/** Everything that a widget draws from, and everything that it can do. */
export interface View<S extends Envelope = Envelope, R extends Run = Run> extends Scene<S, R> {
  step: number;
  lang: Lang;
  formats: Formats;
  ui: Ui;
  /** The room for the stage, in px. With no height the widget is narrow: stack, and take the height you need. */
  width: number;
  height?: number;
  /** Run A of a comparison, or the ghost of the run before the last edit. `step` is at the same time as ours. */
  rival?: Scene<S, R> & { step: number; label: string };
  /** The scenario of an edit that is still being run. Controls show it, so that the next edit builds on it. */
  pending?: S;
  /** The learner is predicting: show nothing that happens after `step`. */
  hideFuture: boolean;
  guesses: Guess[];
  editable: boolean;
  /** Checks and runs a changed scenario. If it is wrong, the player says why, keeps the last good one and returns false. */
  edit: (scenario: object, options?: EditOptions) => boolean;
  seek: (step: number) => void;
  setUi: (change: Ui) => void;
  /** The result of slow work on this run, once it is ready. Until then, draw `busy`. */
  compute: <T>(key: string, task: () => Task<T>) => Answer<T>;
}

export interface Caption {
  text: string;
  rule?: Rule;
}

/** A note in the margin, opened by its tab, by a lesson, or by `setUi({ panel: id })`. */
export interface Panel<S extends Envelope = Envelope, R extends Run = Run> {
  id: string;
  title: Localized;
  /** Left out where the widget is not editable. */
  edits?: boolean;
  render(view: View<S, R>): unknown;
}

export interface MeasureText {
  label: Localized;
  /** With its unit. By default a number is grouped and anything else is shown as it is. */
  format?: (value: MeasureValue, formats: Formats, lang: Lang) => string;
}

/** How a simulator is listed before its code is loaded. */
export interface About {
  sim: string;
  order: number;
  title: Localized;
  summary: Localized;
}

/** What a simulator gives the player. Only `stage`, `settings` and `panels` may need a DOM. */
export interface Widget<S extends Envelope = Envelope, R extends Run = Run> {
  about: About;
  simulator: Simulator<S, R>;
  /** What the bare element shows, paused. */
  example: (lang: Lang) => { scenario: S; step: number; ui?: Ui };
  lessons: () => Promise<Lesson[]>;
  styles?: CSSResultGroup;

  figure(view: View<S, R>): Figure;
  /** The whole stage, where there is more to it than the figure. */
  stage?(view: View<S, R>): unknown;
  /** Code that the stage shows beside the figure, for a printed handout. */
  code?(view: View<S, R>): string;
  /** The main settings, as a sentence above the figure. */
  settings(view: View<S, R>): unknown;
  panels: Panel<S, R>[];
  /** The figure's twin: the same facts as text. */
  tables(view: View<S, R>): Table[];

  /** One or two sentences: what happened in this step and why, with this run's numbers. */
  caption(view: View<S, R>): Caption;
  /** Where a step is, such as "09:30:00" or "version 3". */
  position(run: R, step: number, lang: Lang): string;
  momentColour(fact: R['moments'][number]['fact']): Colour;
  stepsPerSecond(run: R): number;

  /** One entry for each of the simulator's measures. */
  measures: Record<string, MeasureText>;
  /** The measures that a comparison lists. */
  compared: string[];
  /** What a question written in the page starts with picked. */
  askingUi?: Record<string, string>;
  glossary?: Term[];
  /** The rules that a lesson may cite. */
  rules: Record<string, Rule>;
  /** Portuguese for the simulator's own input rules; it follows the path in the sentence. Numbers come formatted. */
  inputRules?: Record<string, (values: Extract<Cause, { kind: 'rule' }>['values']) => string>;
}
