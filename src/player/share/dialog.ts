import { html, nothing } from 'lit';
import { button, tabs } from '../../figure/controls.ts';
import { textField } from '../../figure/fields.ts';
import type { Lang } from '../../figure/language.ts';
import type { Figure } from '../../figure/marks.ts';
import { svgText, tag } from '../../figure/svg-text.ts';
import { copyButton, download } from '../copy.ts';
import type { Session } from '../session.ts';
import {
  elementHtml,
  iframeTo,
  linkTo,
  notebookCell,
  pageHtml,
  picture,
  stripSteps,
  svgUrl,
} from './documents.ts';
import { inlineScript } from './inline-script.ts';
import { isPrivate, linkBase, origin, publishedAddress, setPublishedAddress, siteAddress } from './origin.ts';
import { SHARE_TEXT } from './text.ts';

type Route = keyof typeof SHARE_TEXT.en.routes;
const NEEDS_ADDRESS: Route[] = ['link', 'iframe', 'obsidian', 'notion'];

async function savePng(name: string, figure: Figure): Promise<void> {
  const image = Object.assign(new Image(), { src: svgUrl(figure) });
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), {
    width: 2 * figure.width,
    height: 2 * figure.height,
  });
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => blob && download(name, blob, blob.type));
}

/** The ways out of a widget, each at its present state. The text is always shown, as a frame may block copying and saving. */
export class ShareDialog {
  private route: Route = 'link';
  private offer: { text?: string; problem?: string } = {};

  constructor(
    private readonly session: Session,
    private readonly changed: () => void,
  ) {}

  async choose(lang: Lang, route = this.route): Promise<void> {
    const offer = (this.offer = {});
    this.route = route;
    this.changed();
    Object.assign(
      offer,
      await this.prepare(lang, route).catch((error: Error) => ({ problem: error.message })),
    );
    this.changed();
  }

  draw(lang: Lang) {
    const { route, session } = this;
    const { text, problem } = this.offer;
    const t = SHARE_TEXT[lang];
    const name = `fabric-${session.widget.about.sim}`;
    const saveButton = (what: string, save: () => unknown) => button(t.save(what), save);
    const strip = saveButton(t.strip, () =>
      savePng(`${name}-steps.png`, picture(session, lang, stripSteps(session))),
    );
    const setAddress = (typed: string) => {
      setPublishedAddress(typed);
      void this.choose(lang);
    };

    return html`${tabs(t.routes, route, (each) => void this.choose(lang, each))}
      <p>${t.how[route]}</p>
      ${problem ? html`<p class="problem" role="status">${problem}</p>` : nothing}
      ${route === 'picture' && text ? html`<img src=${svgUrl(picture(session, lang))} alt="" />` : nothing}
      <div class="copyable stack">
        ${text ? html`<textarea readonly rows="4" wrap=${text.length > 5000 ? 'off' : 'soft'} aria-label=${t.routes[route]} .value=${text}></textarea>` : nothing}
        <p class="row">
          ${route === 'file' && text ? saveButton('HTML', () => download(`${name}.html`, text, 'text/html')) : nothing}
          ${
            route === 'picture'
              ? [
                  saveButton('SVG', () =>
                    download(`${name}.svg`, svgText(picture(session, lang)), 'image/svg+xml'),
                  ),
                  saveButton('PNG', () => savePng(`${name}.png`, picture(session, lang))),
                ]
              : nothing
          }
          ${route === 'picture' || (problem && NEEDS_ADDRESS.includes(route)) ? strip : nothing}
          ${
            problem && NEEDS_ADDRESS.includes(route) && !session.usesOwnData
              ? button(t.routes.file, () => this.choose(lang, 'file'))
              : nothing
          }
          ${text ? copyButton(() => text, lang) : nothing}
        </p>
      </div>
      ${route === 'file' && text ? html`<p class="small">${t.blocked}</p>` : nothing}
      ${
        NEEDS_ADDRESS.includes(route) || route === 'tag'
          ? html`<label class="address small"
                >${t.address}${textField(t.address, publishedAddress(), setAddress, 'https://')}</label
              >
              ${publishedAddress() && !siteAddress(publishedAddress()) ? html`<p class="problem" role="alert">${t.badAddress}</p>` : nothing}`
          : nothing
      }`;
  }

  private async prepare(lang: Lang, route: Route): Promise<typeof this.offer> {
    const { session } = this;
    const { sim, title } = session.widget.about;
    const t = SHARE_TEXT[lang];
    const base = linkBase();
    if (route === 'picture') return { text: picture(session, lang).alt };
    if (session.usesOwnData) return { problem: t.ownData };

    if (NEEDS_ADDRESS.includes(route)) {
      if (!base && route !== 'link') return { problem: t.noAddress };
      const link = await linkTo(base ?? '', route === 'link' ? sim : `embed/${sim}`, session, lang).catch(
        () => undefined,
      );
      if (!link) return { problem: t.tooLarge };
      const framed = route === 'iframe' || route === 'obsidian';
      return {
        text: framed ? iframeTo(link, title[lang], !!session.lesson) : link,
        problem: !base ? t.pasteIntoOpen : isPrivate(base) ? t.private : undefined,
      };
    }

    // A single-file site has no embed folder beside it.
    const hosted =
      route === 'tag' &&
      base?.endsWith('/') &&
      !isPrivate(base) &&
      tag('script', { src: `${base}embed/${sim}.js`, 'data-site': base }, '');
    const script = hosted ? '' : await origin.script?.(sim);
    if (script === undefined) return { problem: t.noScript };
    if (route === 'notebook') return { text: await notebookCell(session, lang, script) };
    if (route === 'file') return { text: await pageHtml(session, lang, script) };
    return { text: tag('div', {}, (await elementHtml(session, lang)) + (hosted || inlineScript(script))) };
  }
}
