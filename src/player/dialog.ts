import { html, nothing } from 'lit';
import { button, pairs } from '../figure/controls.ts';
import type { Lang } from '../figure/language.ts';
import type { Session } from './session.ts';
import type { ShareDialog } from './share/dialog.ts';
import { SHARE_TEXT } from './share/text.ts';
import { TEXT } from './text.ts';

function contentOf({ dialog }: Session, share: ShareDialog, lang: Lang): [title: string, body: unknown] {
  const t = TEXT[lang];
  if (dialog === undefined) return ['', nothing];
  if (dialog === 'share') return [SHARE_TEXT[lang].share, share.draw(lang)];
  if (dialog !== 'help') return [dialog.name[lang], html`<p>${dialog.meaning[lang]}</p>`];
  return [t.help, pairs(t.keys.map(([keys, meaning]) => [html`<kbd>${keys}</kbd>`, meaning]))];
}

/** The player's one dialog: the keys, Share, or a word from the glossary. */
export function drawDialog(session: Session, share: ShareDialog, lang: Lang) {
  const [title, body] = contentOf(session, share, lang);
  const close = () => session.openDialog(undefined);
  return html`<dialog
    class="sheet"
    aria-label=${title}
    @close=${close}
    @click=${(event: Event) => event.target === event.currentTarget && close()}
  >
    <div class="stack">
      <div class="field-row">
        <h2>${title}</h2>
        ${button(TEXT[lang].close, close)}
      </div>
      ${body}
    </div>
  </dialog>`;
}
