import { html } from 'lit';
import { parseJson } from '../../sims/core/schema.ts';
import { fileButton, problemNote } from '../classroom/controls.ts';
import { record } from '../classroom/progress.ts';
import { jsonIn, identify } from '../classroom/saved.ts';
import { queryFor } from './classes/class-address.ts';
import type { PageMaker, Site } from './site.ts';

const en = {
  title: 'Open a saved file',
  lead: 'A scenario, a lesson, a class or your progress. It is read in this browser, and sent nowhere.',
  drop: 'Drop it anywhere on this page, or',
  choose: 'Choose a file',
  paste: 'Or paste its text, or a link made by any copy of the playground',
  open: 'Open',
  data: 'Your own data, such as a CSV file or a Delta table, opens in its simulator: drop it on the figure.',
};
const pt: typeof en = {
  title: 'Abrir um arquivo salvo',
  lead: 'Um cenário, uma lição, uma aula ou o seu progresso. Ele é lido neste navegador e não vai para lugar nenhum.',
  drop: 'Solte-o em qualquer ponto desta página, ou',
  choose: 'Escolha um arquivo',
  paste: 'Ou cole o texto dele, ou um link feito por qualquer cópia do playground',
  open: 'Abrir',
  data: 'Seus próprios dados, como um CSV ou uma tabela Delta, abrem no simulador: solte-os sobre a figura.',
};
const TEXT = { en, pt };

async function open(site: Site, data: unknown): Promise<void> {
  const saved = await identify(data, site.simulators);
  switch (saved.kind) {
    case 'scenario':
      return site.openState(saved.sim, { scenario: saved.scenario });
    case 'lesson':
      return site.openState(saved.sim, { lesson: saved.lesson });
    case 'class':
      return location.assign(`#/class?${await queryFor(saved.plan)}`);
    case 'progress':
      record(...saved.progress.attempts);
      return location.assign('#/path');
  }
}

export const page: PageMaker = (site) => {
  let error: unknown;
  const attempt = (work: Promise<void>) =>
    void work.catch((fault: unknown) => {
      error = fault;
      site.redraw();
    });
  const take = (file: File) => attempt(jsonIn(file).then((data) => open(site, data)));
  const takeText = async (text: string) => {
    const [, hash] = /^[^{#]*(#\/\S*)$/.exec(text) ?? [];
    return hash ? location.assign(hash) : open(site, parseJson(text, 'text'));
  };
  const drag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file) take(file);
  };
  return {
    title: () => TEXT[site.lang].title,
    draw() {
      const t = TEXT[site.lang];
      return html`<main @dragover=${drag} @drop=${drag}>
        <div class="page stack opening">
          <h1>${t.title}</h1>
          <p class="lead">${t.lead}</p>
          <p class="row actions drop">${t.drop} ${fileButton(t.choose, take)}</p>
          ${problemNote(error, site.lang)}
          <label class="words"><span>${t.paste}</span><textarea spellcheck="false"></textarea></label>
          <p class="row actions">
            <button @click=${() => attempt(takeText(document.querySelector('textarea')!.value.trim()))}>
              ${t.open}
            </button>
          </p>
          <p class="small">${t.data}</p>
        </div>
      </main>`;
    },
  };
};
