import type { Lang, Localized } from '../../figure/language.ts';

/** Words in one language, or in both. */
export type Wording = string | Localized;

export const wordsIn = (lang: Lang, words: Wording): string =>
  typeof words === 'string' ? words : words[lang];
