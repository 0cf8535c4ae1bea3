import type { MeasureText } from './widget.ts';

/** A way to name measures that share a format. A name that is given once serves both languages. */
export const withFormat =
  (format?: MeasureText['format']) =>
  (en: string, pt = en): MeasureText => ({ label: { en, pt }, format });

export const plain = withFormat();
export const percent = withFormat((value, formats) => formats.percent(Number(value)));
export const cuSeconds = withFormat((value, { number }) => `${number(Number(value))}\u00a0CU\u2011s`);
