import { html, nothing } from 'lit';
import { fileButton, problemNote, saveJson, troubleNote } from '../../classroom/controls.ts';
import {
  attemptsNow,
  NO_PROGRESS,
  parseProgress,
  progress,
  record,
  type Progress,
} from '../../classroom/progress.ts';
import { jsonIn } from '../../classroom/saved.ts';
import { SKILL_AREAS } from '../../player/lesson/skills.ts';
import { wordsIn } from '../../player/lesson/wording.ts';
import { chapter } from '../page-frame.ts';
import type { PageMaker, Site, Stop } from '../site.ts';
import { hashOf, questionList, standingMark, standingOf, STANDINGS, type Standing } from './questions.ts';
import { TEXT } from './text.ts';
import './learning.css';

type StandingAt = (stop: Stop) => Standing | undefined;

const isRight = (standing: Standing | undefined) => standing === 'right' || standing === 'done';
const isWrong = (standing: Standing | undefined) => standing === 'wrong' || standing === 'solved';

function overview({ lang, simulators }: Site, stops: Stop[], standingAt: StandingAt) {
  const t = TEXT[lang];
  const next = stops.find((stop) => !standingAt(stop)) ?? stops.find((stop) => isWrong(standingAt(stop)));
  const attemptAt = attemptsNow();
  const goals = stops.filter(({ simulator, lesson }) => attemptAt(simulator.sim, lesson.id)?.goalMet).length;
  const track = simulators.map(
    (simulator) =>
      html`<div>
        <span class="small">${simulator.title[lang]}</span>
        <div>
          ${stops
            .filter((stop) => stop.simulator === simulator)
            .map((stop) => html`<span class="standing ${standingAt(stop) ?? ''}"></span>`)}
        </div>
      </div>`,
  );
  const key = Object.entries(STANDINGS[lang]).map(
    ([standing, words]) => html`<span>${standingMark(standing as Standing, lang)} ${words}</span>`,
  );
  return html`<div class="stack overview">
    <p class="tally">
      ${t.tally(stops.map(standingAt).filter(isRight).length, stops.length)}${goals > 0 ? ` · ${t.goals(goals)}` : ''}
    </p>
    <div class="track" aria-hidden="true">${track}</div>
    <p class="row small key" aria-hidden="true">${key}</p>
    <p class="row actions">
      ${
        next
          ? html`<a class="button primary" href=${hashOf(next)}
              >${stops.some(standingAt) ? t.carryOn : t.start}: ${wordsIn(lang, next.lesson.title)}</a
            >`
          : t.allRight
      }
    </p>
  </div>`;
}

function skillAreas({ lang }: Site, stops: Stop[], standingAt: StandingAt) {
  const t = TEXT[lang];
  const skill = (id: string, name: string) => {
    const taught = stops.filter(({ lesson }) => lesson.skills?.includes(id));
    const right = taught.map(standingAt).filter(isRight).length;
    if (taught.length === 0)
      return html`<p class="skill"><span>${name}</span><span class="small">${t.noLesson}</span></p>`;
    return html`<details>
      <summary class="skill">
        <span>${name}</span>
        <span class="small">${t.tally(right, taught.length)}</span>
        <progress aria-hidden="true" max=${taught.length} value=${right}></progress>
      </summary>
      ${questionList(taught, lang, true)}
    </details>`;
  };
  return SKILL_AREAS.map(({ title, skills }) =>
    chapter(
      title[lang],
      nothing,
      html`<div>${Object.entries(skills).map(([id, name]) => skill(id, name[lang]))}</div>`,
    ),
  );
}

export const page: PageMaker = async (site) => {
  const stops = await site.syllabus();
  let outcome: { error?: unknown; imported?: number; cleared?: Progress } = {};
  const tell = (next: typeof outcome) => {
    outcome = next;
    site.redraw();
  };
  const take = async (file: File) => {
    const { attempts } = parseProgress(await jsonIn(file));
    record(...attempts);
    tell({ imported: attempts.length });
  };
  const clear = () => {
    const cleared = progress.value;
    progress.update(() => NO_PROGRESS);
    tell({ cleared });
  };
  const restore = ({ attempts }: Progress) => {
    record(...attempts);
    tell({});
  };

  function keeping() {
    const t = TEXT[site.lang];
    const { error, imported, cleared } = outcome;
    return html`<p>${t.keepingHint}</p>
      <p class="row actions">
        <button @click=${() => saveJson('fabric playground', 'progress', progress.value)}>${t.export}</button>
        ${fileButton(t.import, (file) => void take(file).catch((error: unknown) => tell({ error })))}
        <button @click=${() => (cleared ? restore(cleared) : clear())}>${cleared ? t.undo : t.clear}</button>
        <span role="status">${cleared ? t.cleared : imported === undefined ? '' : t.imported(imported)}</span>
      </p>
      ${problemNote(error, site.lang)}`;
  }

  return {
    title: () => TEXT[site.lang].path,
    draw() {
      const t = TEXT[site.lang];
      const attemptAt = attemptsNow();
      const standingAt: StandingAt = ({ simulator, lesson }) =>
        standingOf(attemptAt(simulator.sim, lesson.id));
      const wrong = stops.filter((stop) => isWrong(standingAt(stop)));
      return html`<main class="page">
        <h1>${t.path}</h1>
        <p class="lead">${t.lead}</p>
        ${troubleNote(progress, site.lang)} ${overview(site, stops, standingAt)}
        ${wrong.length > 0 ? chapter(t.review, html`<p>${t.reviewHint}</p>`, questionList(wrong, site.lang, true)) : nothing}
        ${skillAreas(site, stops, standingAt)} ${chapter(t.keeping, nothing, keeping())}
      </main>`;
    },
  };
};
