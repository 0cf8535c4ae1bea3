import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { LOCALES, type Lang, type Localized } from '../figure/language.ts';
import { copyButton, download } from '../player/copy.ts';
import { wordsIn, type Wording } from '../player/lesson/wording.ts';
import {
  isPrivate,
  linkBase,
  publishedAddress,
  setPublishedAddress,
  siteAddress,
} from '../player/share/origin.ts';
import { SHARE_TEXT } from '../player/share/text.ts';
import { refusalText } from './refusals.ts';

// Controls that the site's pages and the authoring panel share.

const en = {
  unreadable:
    'What this browser has kept is damaged, or from a newer Fabric Playground. It is left as it is, so new work is not being kept: save it as a file.',
  refused: 'This browser is not keeping your work: its storage is full or blocked. Save it as a file.',
  localLink:
    'Only this computer can follow this link. Elsewhere, paste it into the Open page, or send the file instead.',
  untitled: 'Untitled',
};
const pt: typeof en = {
  unreadable:
    'O que este navegador guardou está danificado, ou veio de um Fabric Playground mais novo. Fica como está, e por isso o trabalho novo não está sendo guardado: salve-o como arquivo.',
  refused:
    'Este navegador não está guardando o seu trabalho: o armazenamento está cheio ou bloqueado. Salve-o como arquivo.',
  localLink: 'Só este computador abre este link. Em outro, cole-o na página Abrir, ou envie o arquivo.',
  untitled: 'Sem título',
};
const TEXT: Localized<typeof en> = { en, pt };

const MOST_CHARACTERS = 2000;

export const typedIn = (event: Event): string => (event.target as HTMLInputElement).value;

export const titleOf = ({ title }: { title: Wording }, lang: Lang): string =>
  wordsIn(lang, title).trim() || TEXT[lang].untitled;

export const problemNote = (error: unknown, lang: Lang) =>
  error === undefined ? nothing : html`<p class="problem" role="alert">${refusalText(error, lang)}</p>`;

export const troubleNote = ({ trouble }: { trouble?: 'unreadable' | 'refused' }, lang: Lang) =>
  trouble ? html`<p class="problem" role="alert">${TEXT[lang][trouble]}</p>` : nothing;

/** Reports every keystroke, so that nothing typed is lost. Of words in both languages, it edits those in `lang`. */
export function wordsField(
  name: string,
  words: Wording | undefined,
  lang: Lang,
  set: (words: Wording) => void,
) {
  const typed = (text: string) => set(typeof words === 'object' ? { ...words, [lang]: text } : text);
  return html`<label class="words">
    <span>${name}</span>
    <textarea
      rows="1"
      lang=${typeof words === 'object' ? LOCALES[lang] : nothing}
      maxlength=${MOST_CHARACTERS}
      .value=${live(wordsIn(lang, words ?? ''))}
      @input=${(event: Event) => typed(typedIn(event))}
    ></textarea>
  </label>`;
}

export function saveJson(name: string, kind: string, data: object): void {
  const words = name.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const stem = words.join('-').slice(0, 60);
  download(`${stem}.${kind}.json`, `${JSON.stringify(data, null, 2)}\n`, 'application/json');
}

export function fileButton(text: string, take: (file: File) => void) {
  const chosen = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const [file] = input.files ?? [];
    input.value = '';
    if (file) take(file);
  };
  return html`<label class="button file"
    >${text}<input class="unseen" type="file" accept=".json" @change=${chosen}
  /></label>`;
}

/** A link to `hash` at the published site, to read and copy. It says so when others could not follow it. */
export function linkBox(name: string, hash: string, lang: Lang, redraw: () => void) {
  const base = linkBase();
  const link = `${base ?? location.href.replace(/#.*/s, '')}${hash}&lang=${lang}`;
  const publish = (event: Event) => {
    setPublishedAddress(typedIn(event).trim());
    redraw();
  };
  return html`<div class="copyable stack">
    <textarea readonly rows="2" aria-label=${name} .value=${link}></textarea>
    <p class="row">${copyButton(() => link, lang)}</p>
    ${base && !isPrivate(base) ? nothing : html`<p class="small">${TEXT[lang].localLink}</p>`}
    <label class="address small">
      ${SHARE_TEXT[lang].address}
      <input class="field" placeholder="https://" .value=${publishedAddress()} @change=${publish} />
    </label>
    ${
      publishedAddress() && !siteAddress(publishedAddress())
        ? html`<p class="problem" role="alert">${SHARE_TEXT[lang].badAddress}</p>`
        : nothing
    }
  </div>`;
}
