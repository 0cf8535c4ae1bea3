import { html, nothing } from 'lit';
import type { Lang } from '../../figure/language.ts';
import { drawProgress } from '../../player/computations.ts';
import { fileErrorText } from '../scene.ts';
import type { Desk } from './desk.ts';
import { filesPicked } from './picking.ts';

export function pickButton(desk: Desk, label: string, { folder = false, primary = false } = {}) {
  const picked = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    desk.take(filesPicked(input.files));
    input.value = '';
  };
  return html`<label class="button file ${primary ? 'primary' : ''}"
    >${label}<input class="unseen" type="file" multiple ?webkitdirectory=${folder} @change=${picked}
  /></label>`;
}

/** The work under way, or else why the last was refused. */
export function drawStatus(desk: Desk, lang: Lang, error = desk.error) {
  if (desk.progress !== undefined) return drawProgress(desk.progress, lang, () => desk.close());
  if (error === undefined) return nothing;
  return html`<p class="problem" role="alert">${fileErrorText(error, lang, desk.session.widget)}</p>`;
}
