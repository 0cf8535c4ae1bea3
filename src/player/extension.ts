import { scenarioPanel } from './scenario-panel.ts';
import type { Extension } from './session.ts';

/** The scenario as JSON. The site hands it to its widgets; small embeds go without. */
export const extension: Extension = { panels: (session) => [scenarioPanel(session)] };
