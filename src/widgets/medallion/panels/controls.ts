import { html } from 'lit';
import { choiceField } from '../../../figure/fields.ts';
import type { Lang } from '../../../figure/language.ts';
import { TEXT } from '../text.ts';

export const removeButton = (lang: Lang, what: string, remove: () => void) =>
  html`<button class="quiet" aria-label="${TEXT[lang].remove}: ${what}" @click=${remove}>✕</button>`;

/** A menu that adds what is chosen, and goes back to its prompt. */
export const addMenu = (name: string, kinds: Record<string, string>, add: (kind: string) => void) =>
  choiceField<string>(name, '', { '': `+ ${name}`, ...kinds }, (kind) => kind && add(kind));

export const namesOf = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, name]));
