import type { Extension, Session } from '../player/session.ts';
import { hasImporter } from './discovery.ts';
import { Desk, PANEL_ID } from './page/desk.ts';
import { filesIn } from './page/picking.ts';
import { styles } from './page/styles.ts';
import { drawTab } from './page/tab.ts';
import { TEXT } from './page/text.ts';

const desks = new WeakMap<Session, Desk>();
const deskOf = (session: Session) =>
  desks.get(session) ?? desks.set(session, new Desk(session)).get(session)!;

/** The "Your data" panel. The readers themselves load when it is first opened. */
export const extension: Extension = {
  styles,
  panels: (session) =>
    hasImporter(session.widget.about.sim) || session.ui.panel === PANEL_ID
      ? [
          {
            id: PANEL_ID,
            title: { en: TEXT.en.title, pt: TEXT.pt.title },
            edits: true,
            render: (view) => drawTab(deskOf(session), view),
          },
        ]
      : [],
  receive(session, data) {
    const files = filesIn(data);
    if (files) deskOf(session).take(files);
  },
};
