import { html } from 'lit';
import type { Disagreement } from '../classroom/disagreements/disagreement.ts';
import { DISAGREEMENTS } from '../classroom/disagreements/index.ts';
import type { Lang } from '../figure/language.ts';
import { evidenceTag } from '../player/evidence.ts';
import { wordsIn } from '../player/lesson/wording.ts';
import { encodeState } from '../player/link.ts';
import { rich } from '../player/prose.ts';
import { emblem } from './emblems.ts';
import { printButton } from './page-frame.ts';
import type { PageMaker, Stop } from './site.ts';
import './disagreements.css';

const en = {
  title: 'Where the sources disagree',
  lead: 'What study guides and vendors’ documents say, beside what we found. “Recorded” means seen on the open-source engine; “documented” means that we weighed the vendor’s own pages. We ran nothing on Fabric itself, and an exam may expect the documents’ answer.',
  saidBy: {
    guides: 'Study guides',
    belief: 'Common belief',
    vendor: 'The vendor’s documents',
    habit: 'Other engines',
  },
  said: 'What is said',
  found: 'What we found',
  lesson: 'Lesson',
  scenario: 'See it run',
};
const pt: typeof en = {
  title: 'Onde as fontes divergem',
  lead: 'O que dizem as apostilas e a documentação, ao lado do que encontramos. “Observado” quer dizer visto na engine de código aberto; “documentado”, que nos baseamos nas páginas do próprio fornecedor. Não rodamos nada no Fabric em si, e uma prova pode esperar a resposta da documentação.',
  saidBy: {
    guides: 'Apostilas e guias',
    belief: 'Crença comum',
    vendor: 'A documentação do fornecedor',
    habit: 'Outras engines',
  },
  said: 'O que se diz',
  found: 'O que encontramos',
  lesson: 'Lição',
  scenario: 'Veja rodar',
};
const TEXT = { en, pt };

/** The player stops at the last step there is. */
const LAST_STEP = 999_999;

async function linked(sim: string, disagreement: Disagreement, stops: Stop[]) {
  const { shownBy } = disagreement;
  const state =
    typeof shownBy === 'string' ? { lesson: shownBy } : { scenario: shownBy.scenario, step: LAST_STEP };
  const lesson = stops.find((stop) => stop.simulator.sim === sim && stop.lesson.id === shownBy)?.lesson;
  return { ...disagreement, lesson, hash: `#/${sim}?${await encodeState(state)}` };
}

function row({ saidBy, said, found, rule, lesson, hash }: Awaited<ReturnType<typeof linked>>, lang: Lang) {
  const t = TEXT[lang];
  return html`<li>
    <div>
      <p class="small">${t.saidBy[saidBy]}</p>
      <p class="said">${rich(wordsIn(lang, said))}</p>
    </div>
    <div>
      <p><span class="unseen">${t.found}: </span>${rich(wordsIn(lang, found))}</p>
      <p class="row small">
        ${evidenceTag(rule, lang)}<span class="source">${rule.source?.title}</span>
        <a href=${hash}>${lesson ? `${t.lesson}: ${wordsIn(lang, lesson.title)}` : t.scenario}</a>
      </p>
    </div>
  </li>`;
}

export const page: PageMaker = async (site) => {
  const stops = await site.syllabus();
  const subjects = await Promise.all(
    site.simulators
      .filter(({ sim }) => sim in DISAGREEMENTS)
      .map(async ({ sim, title }) => ({
        ...{ sim, title },
        rows: await Promise.all(DISAGREEMENTS[sim]!.map((each) => linked(sim, each, stops))),
      })),
  );
  return {
    title: () => TEXT[site.lang].title,
    draw() {
      const { lang } = site;
      const t = TEXT[lang];
      const sections = subjects.map(
        ({ sim, title, rows }) =>
          html`<section>
            <h2>${emblem(sim)}${title[lang]}</h2>
            <p class="heads" aria-hidden="true"><b>${t.said}</b><b>${t.found}</b></p>
            <ul>
              ${rows.map((each) => row(each, lang))}
            </ul>
          </section>`,
      );
      return html`<main class="page disagreements">
        <h1>${t.title}</h1>
        <p class="lead">${t.lead}</p>
        <p class="row actions screen-only">${printButton(site)}</p>
        ${sections}
      </main>`;
    },
  };
};
