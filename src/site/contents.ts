import { html } from 'lit';
import { emblem } from './emblems.ts';
import { questionList } from './learning/questions.ts';
import type { Site } from './site.ts';

const en = {
  openSandbox: 'Open the sandbox',
  ways: {
    path: ['Study for DP-700', 'Follow the lessons skill by skill, and come back to the ones you got wrong.'],
    teach: [
      'Teach a class',
      'Pick the lessons, print the handout, and present with a clicker and no network.',
    ],
    disagreements: [
      'Compare the sources',
      'Where study guides, vendors’ documents and the real engines disagree.',
    ],
  },
  colophon:
    'Fabric Playground is unofficial and open source (MIT); Microsoft does not endorse it. It has no account and no analytics, and nothing that you enter leaves your browser.',
};
const pt: typeof en = {
  openSandbox: 'Abrir o modo livre',
  ways: {
    path: ['Estude para a DP-700', 'Siga as lições por habilidade e volte às que você errou.'],
    teach: ['Dê uma aula', 'Escolha as lições, imprima a folha e apresente com um passador, sem rede.'],
    disagreements: ['Compare as fontes', 'Onde apostilas, documentação e as engines reais divergem.'],
  },
  colophon:
    'O Fabric Playground é um projeto não oficial e de código aberto (MIT), sem endosso da Microsoft. Não há conta nem rastreamento, e nada do que você digita sai do seu navegador.',
};

/** The home page under its figure: the ways in, and every question. */
export function contents(site: Site) {
  const { lang } = site;
  const t = { en, pt }[lang];
  const ways = Object.entries(t.ways).map(
    ([to, [title, summary]]) => html`<a href="#/${to}"><b>${title}</b><span>${summary}</span></a>`,
  );
  const chapters = site.simulators.map((simulator) => {
    const { sim, title, summary } = simulator;
    const stops = site.lessonsOf(simulator).map((lesson) => ({ simulator, lesson }));
    return html`<section class="chapter">
      <div class="stack">
        ${emblem(sim)}
        <h2>${title[lang]}</h2>
        <p>${summary[lang]}</p>
        <a class="button" href="#/${sim}" aria-label="${t.openSandbox}: ${title[lang]}">${t.openSandbox}</a>
      </div>
      ${questionList(stops, lang)}
    </section>`;
  });
  return html`<div class="ways">${ways}</div>
    ${chapters}
    <p class="colophon small">${t.colophon}</p>`;
}
