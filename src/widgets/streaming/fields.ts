import { spanText, type Span } from '../../../sims/core/time.ts';
import { signedSpanMs } from '../../../sims/streaming/index.ts';
import {
  checkField,
  choiceField,
  fieldRow,
  numberField,
  textField,
  typedTime,
  withDecimalPoint,
} from '../../figure/fields.ts';
import type { EditOptions } from '../../player/widget.ts';
import { change, valueAt, type Path } from './edits.ts';
import { settingsIn, type StreamingView } from './look.ts';
import { TEXT, type Text } from './text/index.ts';

type FieldName = keyof Text['fields'];

/** Fields that edit one place in the scenario each, and are named after the last part of its path. */
export function fieldsOf(view: StreamingView, options?: EditOptions) {
  const { lang, formats, run } = view;
  const nameOf = (path: Path) => TEXT[lang].fields[path.split('.').at(-1) as FieldName];
  const set = (path: Path) => (value: unknown) => change(view, path, value, options);
  const typed =
    (show: (value: Span) => string, read: (text: string) => unknown) =>
    (path: Path, placeholder = '', name = nameOf(path)) => {
      const value = valueAt(view, path) as Span | undefined;
      return textField(
        name,
        value === undefined ? '' : show(value),
        (text) => set(path)(read(text)),
        placeholder,
      );
    };
  /** A bare number is seconds. */
  const orNumber = (text: string) =>
    Number.isNaN(formats.parseNumber(text)) ? withDecimalPoint(text) : formats.parseNumber(text);

  const fields = {
    text: typed(String, String),
    numberOrText: typed(String, orNumber),
    span: typed(
      (span) => (signedSpanMs(span) < 0 ? '-' : '') + spanText(Math.abs(signedSpanMs(span))),
      orNumber,
    ),
    time: typed((time) => typedTime(view.lang, time, settingsIn(run).startMs), orNumber),
    number: (path: Path, placeholder = '') =>
      numberField(nameOf(path), valueAt(view, path) as number | undefined, lang, set(path), placeholder),
  };
  /** The first option is the default. */
  const choice = (path: Path, choices: Record<string, string>) =>
    choiceField(
      nameOf(path),
      (valueAt(view, path) as string | undefined) ?? Object.keys(choices)[0]!,
      choices,
      set(path),
    );

  return {
    ...fields,
    choice,
    row: (kind: keyof typeof fields, path: Path, placeholder?: string) =>
      fieldRow(nameOf(path), () => fields[kind](path, placeholder)),
    choiceRow: (path: Path, choices: Record<string, string>) =>
      fieldRow(nameOf(path), () => choice(path, choices)),
    check: (path: Path, byDefault = false) =>
      checkField(nameOf(path), (valueAt(view, path) as boolean | undefined) ?? byDefault, set(path)),
  };
}
