import type { Localized } from '../../../figure/language.ts';
import { en } from './en.ts';
import { pt } from './pt.ts';

export type Text = typeof en;
export const TEXT: Localized<Text> = { en, pt };
