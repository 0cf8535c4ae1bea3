import type { MeasureValue, Run } from '../../sims/core/run.ts';
import { freshId } from '../classroom/kept.ts';
import { measured, type Reading } from '../player/lesson/judge.ts';
import type { Change, Condition, Lesson } from '../player/lesson/schema.ts';
import type { Ui, View, Widget } from '../player/widget.ts';

// A draft is a lesson whose words may still be empty, so whatever opens as a lesson can be edited without loss.

export const PANEL = 'lesson';

export type Option = Lesson['predict']['options'][number];
type Explanation = Lesson['explain'][number];
export type Staged = Pick<Explanation, 'step' | 'change' | 'rival' | 'ui'>;

const texts = new WeakMap<object, string>();

/** JSON, written once: every drawing compares scenarios, which are large and never change. */
function textOf(data: unknown): string {
  if (typeof data !== 'object' || data === null) return JSON.stringify(data);
  return texts.get(data) ?? texts.set(data, JSON.stringify(data)).get(data)!;
}

const serials = new WeakMap<object, number>();
let serialCount = 0;

/** A short name for a scenario. Each keystroke copies a draft's scenario, but not the parts inside it. */
export const identityOf = (scenario: Change): string =>
  JSON.stringify(scenario, (_, part: unknown) =>
    part === scenario || typeof part !== 'object' || part === null
      ? part
      : `#${serials.get(part) ?? serials.set(part, serialCount++).get(part)}`,
  );

/** The fields that turn `from` into `to`, or undefined if there are none. */
export function changeBetween(from: Change, to: object): Change | undefined {
  const fields = to as Change;
  const differences = Object.keys({ ...from, ...fields })
    .filter((name) => from[name] !== fields[name] && textOf(from[name]) !== textOf(fields[name]))
    .map((name) => [name, fields[name] ?? null] as const);
  return differences.length > 0 ? Object.fromEntries(differences) : undefined;
}

/** What the author has picked in the figure, within a lesson's limits. */
export function pickedIn(ui: Ui): Record<string, string> | undefined {
  const picked = Object.entries(ui).flatMap(([name, value]) =>
    value === undefined || name === 'panel' || name.length > 80 || value.length > 200
      ? []
      : [[name, value] as const],
  );
  return picked.length > 0 ? Object.fromEntries(picked) : undefined;
}

/** A claim that holds in `run`. A fraction is claimed roughly, as nobody types all its digits. */
export function trueClaim(run: Run, step: number, measure: string, of?: string): Condition {
  // Until its subject is named, some measure has no value.
  const value = measured(run, measure, step, of) ?? 0;
  if (typeof value !== 'number' || Number.isInteger(value))
    return { measure, of, op: '=', value: typeof value === 'string' ? value.slice(0, 2000) : value };
  return { measure, of, op: 'about', value: Number.isFinite(value) ? Number(value.toPrecision(3)) : 0 };
}

/** A true claim about `after`, if possible by a measure that tells it from `before`. */
export function tellingClaim({ compared, simulator }: Widget, before: Reading, after: Reading): Condition {
  const differs = (name: string) =>
    measured(before.run, name, before.step) !== measured(after.run, name, after.step);
  return trueClaim(after.run, after.step, compared.find(differs) ?? compared[0] ?? simulator.measures[0]!);
}

/** A place for the author to start from: the opposite of what is true. */
export const denial = (claim: Condition): Condition =>
  claim.op === 'about' ? { ...claim, value: 2 * Number(claim.value) || 1 } : { ...claim, op: '!=' };

export const blankOption = (claim: Condition): Option => ({ label: '', reply: '', claims: [claim] });

/** It begins as the simulator's own caption for this step, with its evidence. */
export function explanationOf(widget: Widget, view: View, staged: Staged): Explanation {
  const { text, rule } = widget.caption(view);
  const cited = Object.keys(widget.rules).find((name) => widget.rules[name] === rule);
  return { text: text.slice(0, 2000), rule: cited, ...staged };
}

/** Asks about the step that is showing, from just before the last marked moment that leads to it. */
export function draftOf(widget: Widget, view: View): Lesson {
  const { scenario, run } = view;
  const step = view.step || run.length - 1;
  const asked = Math.max(0, (run.moments.findLast((moment) => moment.step <= step)?.step ?? 0) - 1);
  const claim = tellingClaim(widget, { run, step: asked }, { run, step });
  const ui = pickedIn(view.ui);
  return {
    format: 1,
    id: `own-${freshId()}`,
    title: '',
    scenario: { ...scenario },
    predict: {
      text: '',
      step: asked,
      ui: widget.askingUi,
      options: [blankOption(claim), blankOption(denial(claim))],
    },
    run: { step, ui },
    explain: [explanationOf(widget, { ...view, step }, { step, ui })],
  };
}

const MOST_SAMPLES = 40;

/** The words that a measure takes in the course of a run, to offer as a claim's value. */
export function valuesSeen(run: Run, { measure, of }: Condition): MeasureValue[] {
  const stride = Math.ceil(run.length / MOST_SAMPLES);
  const steps = Array.from(
    { length: Math.ceil(run.length / stride) },
    (_, index) => run.length - 1 - index * stride,
  );
  return [...new Set(steps.flatMap((step) => measured(run, measure, step, of) ?? []))];
}
