import { FORMATS } from '../figure/format.ts';
import type { Lang, Localized } from '../figure/language.ts';

type Values = Record<string, string | number | Localized>;

/** A sentence in both languages. Each `{name}` takes its value, and numbers are written as the language writes them. */
export function say(en: string, pt: string, values: Values = {}): Localized {
  const fill = (text: string, lang: Lang) =>
    text.replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = values[name]!;
      if (typeof value === 'number') return FORMATS[lang].number(value, 2);
      return typeof value === 'string' ? value : value[lang];
    });
  return { en: fill(en, 'en'), pt: fill(pt, 'pt') };
}

/** What reads the same in every language, such as the name of a column. */
export const verbatim = (text: string): Localized => ({ en: text, pt: text });

export const duration = (ms: number): Localized => ({
  en: FORMATS.en.duration(ms),
  pt: FORMATS.pt.duration(ms),
});

/** "2026-03-02", "2026-03-02 09:04:30" or with milliseconds, in UTC: no more than it takes. */
export const dateText = (timeMs: number): string =>
  new Date(timeMs)
    .toISOString()
    .replace(/(T00:00:00)?\.000Z|Z/, '')
    .replace('T', ' ');

export const withoutEmails = (text: string): string =>
  text.includes('@') ? text.replace(/[^\s@]{0,64}@\S+/g, '[e-mail]') : text;
