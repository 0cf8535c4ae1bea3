import { html, nothing } from 'lit';
import type { Lang } from '../figure/language.ts';
import { TEXT } from './text.ts';

/** Does nothing in a sandboxed frame, so whatever offers it also shows the text. */
export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** Copies `text`. Where the clipboard is blocked, it selects the `pre` or `textarea` beside it instead. */
export function copyButton(text: () => string, lang: Lang) {
  const copy = async ({ currentTarget }: Event) => {
    const button = currentTarget as HTMLElement;
    const status = button.nextElementSibling!;
    try {
      await navigator.clipboard.writeText(text());
      status.textContent = TEXT[lang].copied;
    } catch {
      const shown = button.closest('.copyable')?.querySelector('pre, textarea');
      if (shown instanceof HTMLTextAreaElement) shown.select();
      else if (shown) getSelection()?.selectAllChildren(shown);
      status.textContent = TEXT[lang].copyByHand;
    }
    setTimeout(() => (status.textContent = ''), 4000);
  };
  return html`<button @click=${copy}>${TEXT[lang].copy}</button><span class="small" role="status"></span>`;
}

/** Code to read and copy. The parts marked `current` are highlighted. */
export function codeBlock(title: string, parts: string | { text: string; current?: boolean }[], lang: Lang) {
  const pieces = typeof parts === 'string' ? [{ text: parts }] : parts;
  const shown = pieces.map(
    ({ text, current }) => html`<code aria-current=${current ? 'true' : nothing}>${text}</code>`,
  );
  return html`<div class="copyable code">
    <p class="row"><b>${title}</b>${copyButton(() => pieces.map(({ text }) => text).join('\n\n'), lang)}</p>
    <pre role="group" tabindex="0" aria-label=${title}>${shown}</pre>
  </div>`;
}
