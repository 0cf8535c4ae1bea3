import { LOCALES, type Lang } from '../../figure/language.ts';
import { reworded, type Figure } from '../../figure/marks.ts';
import { captioned, escaped, svgText, tag } from '../../figure/svg-text.ts';
import { base64, deflate, encodeState } from '../link.ts';
import type { Session } from '../session.ts';
import { viewOf } from '../view.ts';
import { inlineScript } from './inline-script.ts';

// What a widget can be turned into. Nothing here needs a DOM, so the command makes the same files.

const PICTURE = { width: 908, height: 440 };
const MOST_IN_A_STRIP = 6;

/** The figure with its caption, at each of `steps`. */
export function picture(session: Session, lang: Lang, steps = [session.step]): Figure {
  const { widget } = session;
  const still = captioned(
    steps.map((step) => {
      const view = viewOf(session, { lang, step, ...PICTURE });
      return {
        figure: widget.figure(view),
        caption: `${widget.position(view.run, step, lang)} · ${widget.caption(view).text}`,
      };
    }),
  );
  if (!session.usesOwnData) return still;
  // A picture is the one thing made from the reader's own files that is meant for other people.
  const masked = (text: string) => text.replace(/\S+@\S*/g, '[e-mail]');
  return { ...still, alt: masked(still.alt), marks: reworded(still.marks, masked) };
}

/** Some marked moments, evenly picked, with the present step among them. */
export function stripSteps({ run, step, lastStep }: Session): number[] {
  const marked = run.moments.map((moment) => moment.step).filter((each) => each <= lastStep);
  const stride = Math.ceil(marked.length / (MOST_IN_A_STRIP - 1));
  return [...new Set([...marked.filter((_, index) => index % stride === 0), step])].sort((a, b) => a - b);
}

export const svgUrl = (figure: Figure): string =>
  `data:image/svg+xml;base64,${base64(new TextEncoder().encode(svgText(figure)))}`;

/** `page` is "capacity", or "embed/capacity" for the widget alone. */
export const linkTo = async (base: string, page: string, session: Session, lang: Lang): Promise<string> =>
  `${base}#/${page}?${await encodeState(session.state)}&lang=${lang}`;

export const iframeTo = (src: string, title: string, hasLesson: boolean): string =>
  tag(
    'iframe',
    {
      src,
      title,
      width: '100%',
      height: hasLesson ? 760 : 680,
      allow: 'fullscreen; clipboard-write',
      style: 'border:0',
    },
    '',
  );

/** The element as it is now, around a picture that stands in where scripts are stripped. */
export async function elementHtml(session: Session, lang: Lang, controls?: string): Promise<string> {
  const state = await encodeState(session.state).catch(() => JSON.stringify(session.state));
  const still = picture(session, lang);
  const image = tag('img', { src: svgUrl(still), alt: still.alt, width: '100%' });
  return tag(`fabric-${session.widget.about.sim}`, { lang: LOCALES[lang], controls, state }, image);
}

export async function pageHtml(session: Session, lang: Lang, script: string): Promise<string> {
  const title = `${session.widget.about.title[lang]} · Fabric Playground`;
  return `<!doctype html>
<html lang="${LOCALES[lang]}"><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${escaped(title)}</title>
<body style="margin:0;min-height:100vh;display:grid;grid-template-columns:minmax(0,1fr)">
${await elementHtml(session, lang, 'full')}
${inlineScript(script)}
</body></html>
`;
}

/** One Python cell for Jupyter, Fabric and Databricks. The attribute keeps JupyterLab's shortcuts off the widget's keys. */
export async function notebookCell(session: Session, lang: Lang, script: string): Promise<string> {
  const html = tag(
    'div',
    { 'data-lm-suppress-shortcuts': 'true' },
    (await elementHtml(session, lang)) + inlineScript(script),
  );
  return `import base64, zlib
html = zlib.decompress(base64.b64decode("${base64(await deflate(html))}")).decode()
try:
    displayHTML(html)
except NameError:
    from IPython.display import HTML, display
    display(HTML(html))
`;
}
