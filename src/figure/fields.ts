import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { instantMs, instantText, spanMs, spanText, type Instant, type Span } from '../../sims/core/time.ts';
import { FORMATS } from './format.ts';
import type { Lang } from './language.ts';
import type { Paint } from './marks.ts';

// Native controls that sit in a sentence. Each is named by `name` for screen readers and tests.

const valueOf = (event: Event) => (event.target as HTMLInputElement).value;

const entriesOf = (options: readonly string[] | Record<string, string>): [string, string][] =>
  Array.isArray(options) ? options.map((option: string) => [option, option]) : Object.entries(options);

export function choiceField<Value extends string>(
  name: string,
  value: Value,
  options: readonly Value[] | Record<Value, string>,
  change: (value: Value) => void,
): TemplateResult {
  return html`<select
    class="field"
    aria-label=${name}
    @change=${(event: Event) => change(valueOf(event) as Value)}
  >
    ${entriesOf(options).map(([key, text]) => html`<option value=${key} .selected=${live(key === value)}>${text}</option>`)}
  </select>`;
}

/** What was typed stays in the field if `change` refuses it, so that it can be corrected. */
export function textField(
  name: string,
  value: string,
  change: (typed: string) => void,
  placeholder = '',
): TemplateResult {
  return html`<input
    class="field"
    aria-label=${name}
    size=${Math.min(24, Math.max(2, (value || placeholder).length))}
    placeholder=${placeholder || nothing}
    autocomplete="off"
    spellcheck="false"
    .value=${value}
    @change=${(event: Event) => change(valueOf(event).trim())}
  />`;
}

/** Text that is no number is handed on as it is, and an empty field as undefined: the schema words the error. */
export function numberField(
  name: string,
  value: number | undefined,
  lang: Lang,
  change: (value: number | string | undefined) => void,
  placeholder = '',
): TemplateResult {
  const read = (typed: string) => {
    const number = FORMATS[lang].parseNumber(typed);
    change(Number.isNaN(number) ? typed || undefined : number);
  };
  return textField(name, value === undefined ? '' : FORMATS[lang].number(value, 6), read, placeholder);
}

/** "1,5s" is as good as "1.5s". */
export const withDecimalPoint = (typed: string): string => typed.replace(/(\d),(\d{1,2}(?!\d))/, '$1.$2');

/** A length of time, shown as people type it. An empty field is handed on as undefined. */
export const spanField = (
  name: string,
  span: Span | undefined,
  change: (typed?: string) => void,
  placeholder?: string,
): TemplateResult =>
  textField(
    name,
    span === undefined ? '' : spanText(spanMs(span)),
    (typed) => change(withDecimalPoint(typed) || undefined),
    placeholder,
  );

/** A time in a run that starts at `startMs`, as people type it. */
export const typedTime = (lang: Lang, time: Instant | undefined, startMs?: number): string =>
  time === undefined
    ? ''
    : instantText(instantMs(time, startMs), startMs).replace('day', { en: 'day', pt: 'dia' }[lang]);

/** A menu that acts on what is chosen, and goes back to its prompt. */
export const menuField = (
  name: string,
  prompt: string,
  options: readonly string[] | Record<string, string>,
  act: (chosen: string) => void,
): TemplateResult =>
  choiceField<string>(
    name,
    '',
    { '': prompt, ...Object.fromEntries(entriesOf(options)) },
    (chosen) => chosen && act(chosen),
  );

export function checkField(
  text: string,
  checked: boolean,
  change: (checked: boolean) => void,
): TemplateResult {
  return html`<label class="check">
    <input type="checkbox" .checked=${live(checked)} @change=${() => change(!checked)} /><span>${text}</span>
  </label>`;
}

/** A row of a form: the name on the left and its field on the right. */
export const fieldRow = (name: string, field: (name: string) => unknown): TemplateResult =>
  html`<label class="field-row"><span>${name}</span>${field(name)}</label>`;

const inRow =
  <Rest extends unknown[]>(field: (name: string, ...rest: Rest) => unknown) =>
  (name: string, ...rest: Rest) =>
    fieldRow(name, () => field(name, ...rest));

export const choiceRow = inRow(choiceField);
export const textRow = inRow(textField);
export const numberRow = inRow(numberField);
export const spanRow = inRow(spanField);

/** A small sample of a mark, so that words can wear its colour. */
export function swatch(paint: Paint): TemplateResult {
  const [colour, texture = 'solid'] = paint.split('-');
  return html`<span class="swatch ${colour} ${texture}" aria-hidden="true"></span>`;
}

export const fieldStyles = css`
  .field {
    field-sizing: content;
    min-width: 32px;
    max-width: 100%;
    min-height: 28px;
    padding: 0 6px;
    border: 0;
    border-bottom: 1px solid var(--rule);
    border-radius: 3px 3px 0 0;
    background: var(--well);
    color: var(--ink);
    font: inherit;
    font-weight: 600;
    line-height: 26px;
  }
  .field:focus-visible {
    outline-offset: -2px;
  }
  .field::placeholder {
    color: var(--soft);
    font-weight: 400;
    opacity: 1;
  }
  .field-row {
    display: flex;
    gap: 8px;
    align-items: center;
    justify-content: space-between;
    min-height: 32px;
  }
  .field-row .field {
    flex: none;
    min-width: 72px;
    max-width: 60%;
    text-align: end;
  }
  .check {
    display: inline-flex;
    gap: 8px;
    align-items: center;
    min-height: 28px;
  }
  .check input {
    flex: none;
    width: 18px;
    height: 18px;
    margin: 0;
    accent-color: var(--ink);
  }
  .swatch {
    display: inline-block;
    flex: none;
    width: 0.72em;
    height: 0.72em;
    margin-inline-end: 0.28em;
    border: 1px solid;
    background: currentColor;
    forced-color-adjust: none;
  }
  .swatch.pale {
    background: color-mix(in srgb, currentColor 28%, transparent);
  }
  .swatch.hatch {
    background: repeating-linear-gradient(135deg, currentColor 0 2px, var(--paper) 2px 4px);
  }
  .swatch.water {
    color: var(--water);
  }
  .swatch.reed {
    color: var(--reed);
  }
  .swatch.amber {
    color: var(--amber);
  }
  .swatch.brick {
    color: var(--brick);
  }
  .swatch.plum {
    color: var(--plum);
  }
  .swatch.rule {
    color: var(--rule);
  }
`;
