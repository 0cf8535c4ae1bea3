import { css, html, nothing } from 'lit';
import type { Lang } from './language.ts';

// The small parts that panels and stages are made of, so that every widget has the same ones.

export const REMOVE = { en: 'Remove', pt: 'Remover' };

export const button = (text: unknown, act: () => unknown, look?: 'primary' | 'quiet' | 'link') =>
  html`<button class=${look ?? nothing} @click=${act}>${text}</button>`;

export const removeButton = (lang: Lang, what: string, remove: () => unknown) =>
  html`<button class="quiet remove" aria-label="${REMOVE[lang]}: ${what}" @click=${remove}>×</button>`;

/** A switch between views. `beside` goes at the far end of its line. */
export const tabs = <Name extends string>(
  titles: Partial<Record<Name, string>>,
  open: Name | undefined,
  choose: (name: Name) => void,
  beside?: unknown,
) =>
  html`<div class="tabs">
    ${Object.entries(titles).map(([name, title]) => html`<button aria-expanded=${name === open} @click=${() => choose(name as Name)}>${title}</button>`)}
    <span class="row">${beside}</span>
  </div>`;

/** A paragraph, or nothing if there are no words for it. */
export const paragraph = (words: unknown, look?: 'small' | 'problem') =>
  words ? html`<p class=${look ?? nothing}>${words}</p>` : nothing;

/** Names, each beside its value. `figures` puts the values at the far edge. */
export const pairs = (entries: readonly (readonly unknown[])[], look?: 'figures') =>
  html`<dl class="pairs ${look}">
    ${entries.map(
      ([name, value]) =>
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;

/** Fields that belong together. A line parts it from what is above. */
export const fieldGroup = (...parts: unknown[]) => html`<div class="group">${parts}</div>`;

export const partStyles = css`
  .tabs {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 0 12px;
    border-bottom: 1px solid var(--hairline);
    font-size: 14px;
  }
  .tabs > button {
    min-height: 32px;
    margin-bottom: -1px;
    padding: 0;
    border: solid transparent;
    border-width: 0 0 2px;
    border-radius: 0;
    color: var(--soft);
  }
  .tabs > [aria-expanded='true'] {
    border-color: var(--ink);
    color: var(--ink);
  }
  .tabs > .row {
    gap: 4px;
    margin-inline-start: auto;
  }
  .tabs > .row:empty {
    display: none;
  }
  .pairs {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 4px 12px;
  }
  .pairs dt {
    color: var(--soft);
  }
  .pairs.figures {
    grid-template-columns: 1fr auto;
  }
  .figures dd {
    text-align: end;
  }
  .group {
    display: flex;
    flex-direction: column;
    gap: 2px;
  }
  .group:not(:first-child) {
    padding-top: 6px;
    border-top: 1px solid var(--hairline);
  }
  .worked {
    padding: 6px 8px;
    background: var(--well);
    overflow-wrap: anywhere;
  }
  .worked code {
    font-weight: 600;
  }
`;
