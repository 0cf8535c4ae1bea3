import { html, nothing } from 'lit';
import type { Rule } from '../../sims/core/rules.ts';
import type { Lang } from '../figure/language.ts';
import { TEXT } from './text.ts';

/** Says how we know a rule, and links to its source. */
export function evidenceTag(rule: Rule | undefined, lang: Lang) {
  if (!rule) return nothing;
  const { evidence, source } = rule;
  const [word, meaning] = [TEXT[lang].evidence[evidence], TEXT[lang].evidenceMeans[evidence]];
  if (!source) return html`<span class="evidence ${evidence}" title=${meaning}>${word}</span>`;
  return html`<a
    class="evidence ${evidence}"
    href=${source.url}
    target="_blank"
    rel="noreferrer"
    title="${meaning}: ${source.title}"
    >${word}${source.edition ? ` ${source.edition.replace(/^(\d{4}-\d\d)-\d\d$/, '$1')}` : ''}</a
  >`;
}
