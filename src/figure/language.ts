export type Lang = 'en' | 'pt';

/** One thing in every language. A catalogue is `Localized<typeof en>`, so a missing key fails to compile. */
export type Localized<T = string> = Record<Lang, T>;

export const LOCALES: Localized = { en: 'en', pt: 'pt-BR' };

export const langOf = (tag: string | null | undefined): Lang => (/^pt\b/i.test(tag ?? '') ? 'pt' : 'en');

/** Portuguese rules in `Intl` count zero as singular, which nobody says. */
export const plural = (count: number, one: string, other: string): string => (count === 1 ? one : other);
