import { html } from 'lit';
import { swatch } from '../figure/fields.ts';
import type { Lang } from '../figure/language.ts';
import type { Paint } from '../figure/marks.ts';
import { withTerms } from './glossary.ts';
import type { Session } from './session.ts';

const MARKUP = /(`[^`]+`|\[(?:water|reed|amber|brick|plum|rule)(?:-pale|-hatch|-dots)?\] ?[^\s`[]*)/;

const BEFORE_UNIT = /(?<=\d) (?=(?:s|min|h|[MG]B)\b)/g;

/** A lesson's only markup: `code` in backticks, and a swatch such as [amber-hatch]. All else is text, given to `plain`. */
export const rich = (text: string, plain: (text: string) => unknown = (each) => each) =>
  text.split(MARKUP).map((piece, index) => {
    if (index % 2 === 0) return plain(piece.replace(BEFORE_UNIT, '\u00a0'));
    if (piece.startsWith('`')) return html`<code>${piece.slice(1, -1)}</code>`;
    // A swatch stays on the line of the word that it colours.
    const [, paint, word] = /\[(.*?)\] ?(.*)/.exec(piece)!;
    return html`<span class="unbroken">${swatch(paint as Paint)}${plain(word!)}</span>`;
  });

/** Links glossary terms in the texts that it is given, each term only once. */
export function glossing(session: Session, lang: Lang) {
  let terms = session.widget.glossary ?? [];
  return (text: string) =>
    withTerms(text, terms, lang).map((piece) => {
      if (typeof piece === 'string') return piece;
      terms = terms.filter((each) => each !== piece.term);
      const word = html`<button
        class="term"
        aria-haspopup="dialog"
        @click=${() => session.openDialog(piece.term)}
      >
        ${piece.word}
      </button>`;
      return html`<span class="unbroken">${word}${piece.after}</span>`;
    });
}
