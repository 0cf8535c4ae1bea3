import { html, nothing } from 'lit';
import type { Extension, Session } from '../player/session.ts';
import { Desk } from './desk.ts';
import { PANEL } from './draft.ts';
import { drawPanel } from './panel.ts';
import { authoringStyles } from './styles.ts';
import { TEXT } from './text.ts';

const desks = new WeakMap<Session, Desk>();
const deskOf = (session: Session): Desk =>
  desks.get(session) ?? desks.set(session, new Desk(session)).get(session)!;

/** Turns the sandbox into a lesson. docs/lessons.md is its manual. */
export const extension: Extension = {
  styles: authoringStyles,
  panels: (session) => [
    {
      id: PANEL,
      title: { en: TEXT.en.tab, pt: TEXT.pt.tab },
      edits: true,
      render: (view) => drawPanel(deskOf(session), view),
    },
  ],
  underLesson(session, lang) {
    const { lesson } = session.lesson!.script;
    if (session.presenting || session.syllabus.includes(lesson)) return nothing;
    return html`<p>
      <button class="link" @click=${() => deskOf(session).edit(lesson, lang)}>${TEXT[lang].edit}</button>
    </p>`;
  },
};
