import { html, LitElement, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { drawFigure } from '../figure/draw.ts';
import { langOf, LOCALES, type Lang } from '../figure/language.ts';
import { drawTable } from '../figure/table.ts';
import { commandFor, commandsOf, ownsKey } from './commands.ts';
import { Computations, drawProgress } from './computations.ts';
import { errorText } from './error-text.ts';
import { evidenceTag } from './evidence.ts';
import { drawLesson } from './lesson/margin.ts';
import { Measuring } from './measuring.ts';
import { drawNotes } from './notes.ts';
import { Session, type Extension, type Happening } from './session.ts';
import { stateFrom } from './sources.ts';
import { playerStyles } from './styles.ts';
import { TEXT } from './text.ts';
import { drawTransport } from './transport.ts';
import { viewOf } from './view.ts';
import type { View, Widget } from './widget.ts';

/** Container widths in px: under the first everything stacks, and from the second there is room for a margin. */
const NARROW_WIDTH = 720;
const MARGIN_WIDTH = 1040;

/**
 * The player behind every `<fabric-…>` tag. docs/embedding.md is its manual.
 *
 * @slot - A static picture, shown where scripts cannot run, and an optional JSON script with the scenario.
 * @fires fabric-step - After the visible step changes: `{ step, timeMs }`.
 * @fires fabric-change - After the reader edits the scenario: `{ scenario }`.
 * @fires fabric-answer - When a lesson's question is answered: `{ lesson, choice, correct }`.
 */
export abstract class PlayerElement extends LitElement {
  static override styles = playerStyles;

  /** A built-in lesson's id, or a lesson as JSON. */
  @property() lesson: string | object | undefined;
  /** A scenario as JSON. */
  @property() scenario: string | object | undefined;
  /** The address of a scenario or lesson file. */
  @property() src: string | undefined;
  /** The query part of a link, which reopens the widget exactly. */
  @property({ hasChanged: () => true }) state: string | undefined;
  /** "light" or "dark". By default, the reader's preference. */
  @property({ reflect: true }) theme: string | undefined;
  /** "full" keeps the notes open in a margin, "transport" allows no edits, and "none" is a still figure. */
  @property() controls: string | undefined;
  /** "en" or "pt-BR". By default, the page's language. */
  @property() override lang = '';

  readonly session: Session;
  private readonly computations = new Computations(() => this.requestUpdate());
  private readonly room = new Measuring(this, (visible) =>
    this.session.playback.send({ type: visible ? 'show' : 'hide' }),
  );
  private wantedStep: number | undefined;
  private opening = true;
  private toldStep: number | undefined;
  private toldPanel: string | undefined;
  private spoken = '';
  private problemInNotes = false;

  constructor(readonly widget: Widget) {
    super();
    this.session = new Session(widget, (happening) => this.heard(happening));
  }

  /** The visible step, from 0. */
  @property({ type: Number })
  set step(step: number) {
    this.wantedStep = step;
    if (!this.opening) this.session.seek(step);
  }

  get step(): number {
    return this.opening ? (this.wantedStep ?? 0) : this.session.step;
  }

  get language(): Lang {
    return langOf(this.lang || this.closest('[lang]')?.getAttribute('lang'));
  }

  extend(extension: Extension): void {
    this.session.extensions.push(extension);
    this.requestUpdate();
  }

  override focus(): void {
    this.renderRoot.querySelector<HTMLElement>('.player')?.focus({ preventScroll: true });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.session.playback.send({ type: 'pause' });
    this.computations.clear();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const reopened = (['lesson', 'scenario', 'src', 'state'] as const).some((name) => changed.has(name));
    if (this.hasUpdated && !reopened) return;
    if (this.hasUpdated && !changed.has('step')) this.wantedStep = undefined;
    void this.open();
  }

  private async open(): Promise<void> {
    this.opening = true;
    // A tag that is defined before it is parsed has no children yet.
    if (document.readyState === 'loading') {
      await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve, { once: true }));
    }
    const { state, lesson, scenario, src } = this;
    const child = this.querySelector(':scope > script[type="application/json"]')?.textContent ?? undefined;
    try {
      const given = await stateFrom({ state, lesson, scenario, src, child });
      if (src === this.src)
        await this.session.open({ ...given, step: this.wantedStep ?? given.step }, this.language);
    } catch (error) {
      this.session.refuse(error, this.language);
    }
    this.opening = !this.session.bench || this.session.runner.progress !== undefined;
    this.requestUpdate();
  }

  private heard(happening: Happening): void {
    this.requestUpdate();
    if (happening.kind !== 'redraw') this.opening = false;
    if (happening.kind === 'edited')
      this.fire('fabric-change', { scenario: this.session.bench?.scene.scenario });
    if (happening.kind === 'answered') {
      this.fire('fabric-answer', {
        lesson: happening.lesson,
        choice: happening.choice,
        correct: happening.correct,
      });
    }
  }

  private fire(type: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  protected override updated(): void {
    const { session } = this;
    this.computations.dropUnwanted();
    const { adoptedStyleSheets } = this.shadowRoot!;
    for (const sheet of session.extensions.map(({ styles }) => styles?.styleSheet)) {
      if (sheet && !adoptedStyleSheets.includes(sheet)) adoptedStyleSheets.push(sheet);
    }
    if (!session.bench) return;
    if (this.toldStep !== undefined && this.toldStep !== session.step) {
      this.fire('fabric-step', { step: session.step, timeMs: session.run.timeAt(session.step) });
    }
    if (this.toldPanel !== session.ui.panel && this.shadowRoot?.activeElement?.closest('.stage')) {
      this.renderRoot.querySelector('.panel')?.scrollIntoView({ block: 'nearest' });
    }
    if (!this.opening) this.dispatchEvent(new Event('fabric-state'));
    [this.toldStep, this.toldPanel] = [session.step, session.ui.panel];
  }

  private get editable(): boolean {
    return this.controls !== 'none' && this.controls !== 'transport';
  }

  private onKey(event: KeyboardEvent, view: View): void {
    // A field's own keys must not turn the page's slides either.
    if (ownsKey(event)) return event.stopPropagation();
    const name = this.controls === 'none' ? undefined : commandFor(event);
    if (!name) return;
    const command =
      name === 'help'
        ? { run: () => this.showHelp(), enabled: true }
        : commandsOf(this.session, view.editable)[name];
    // At either end of a lesson, a clicker's keys go back to the page.
    if (!command.enabled && event.key.startsWith('Page')) return;
    event.preventDefault();
    event.stopPropagation();
    if (command.enabled) command.run();
  }

  private receive(event: DragEvent | ClipboardEvent, view: View): void {
    const data = event instanceof DragEvent ? event.dataTransfer : event.clipboardData;
    const hasFiles = data?.types.includes('Files');
    const inField = (event.target as Element).matches('input:not([type=range]), textarea');
    if (!data || !view.editable || (!hasFiles && (inField || event.type !== 'paste'))) return;
    event.preventDefault();
    if (event.type === 'dragover') return;
    const reader = this.session.extensions.find(({ receive }) => receive);
    if (reader) reader.receive!(this.session, data);
    else if (hasFiles) this.session.refuse(new Error(TEXT[view.lang].noReaders), view.lang);
  }

  private showHelp(): void {
    this.renderRoot.querySelector('dialog')?.showModal();
  }

  private drawStage(view: View) {
    const { widget } = this;
    if (view.width === 0) return nothing;
    if (view.ui.table) return html`<div class="twin">${widget.tables(view).map(drawTable)}</div>`;
    return widget.stage?.(view) ?? drawFigure(widget.figure(view));
  }

  protected override render() {
    const { session, widget, room, language: lang } = this;
    const t = TEXT[lang];
    const { progress } = session.runner;
    const cancel = () => {
      session.runner.cancel();
      session.refuse(undefined, lang);
    };
    const busy = progress === undefined ? nothing : drawProgress(progress, lang, cancel);
    if (!session.bench) return html`<div class="player">${busy}</div>`;

    const narrow = room.hostWidth < NARROW_WIDTH;
    const hasMargin =
      room.hostWidth >= MARGIN_WIDTH && (session.lesson !== undefined || this.controls === 'full');
    const view = viewOf(session, {
      lang,
      editable: this.editable,
      width: room.stage.width,
      height: narrow ? undefined : room.stage.height,
      compute: (key, task) => this.computations.get(session.run, key, task, lang),
    });
    const caption = widget.caption(view);
    if (!session.playing) this.spoken = caption.text;
    if (session.error === undefined) this.problemInNotes = false;
    else this.problemInNotes ||= Boolean(this.shadowRoot?.activeElement?.closest('.notes'));
    const problem =
      session.error === undefined
        ? nothing
        : html`<p class="problem" role="alert">${errorText(session.error, lang, widget.inputRules)}</p>`;
    const notes = this.editable
      ? drawNotes(session, view, hasMargin && !session.lesson, this.problemInNotes ? problem : nothing)
      : nothing;
    const receive = (event: DragEvent | ClipboardEvent) => this.receive(event, view);
    const help = html`<button
      class="quiet"
      aria-label=${t.help}
      title=${t.help}
      @click=${() => this.showHelp()}
    >
      ?
    </button>`;

    return html`<div
      class="player ${narrow ? 'narrow' : 'wide'} ${hasMargin ? 'with-margin' : ''} ${session.stepped ? 'glide' : ''}"
      lang=${LOCALES[lang]}
      role="group"
      aria-label=${widget.about.title[lang]}
      tabindex="-1"
      @dragover=${receive}
      @drop=${receive}
      @paste=${receive}
      @keydown=${(event: KeyboardEvent) => this.onKey(event, view)}
    >
      <div class="margin">${drawLesson(session, lang)}${hasMargin ? notes : nothing}</div>
      <div class="main">
        ${view.editable ? html`<div class="settings">${widget.settings(view)}</div>` : nothing}
        ${this.problemInNotes ? nothing : problem}
        <div class="stage">${this.drawStage(view)}${busy}</div>
        <p class="caption">${caption.text} ${evidenceTag(caption.rule, lang)}</p>
        <p class="unseen" aria-live="polite">${this.spoken}</p>
      </div>
      ${this.controls === 'none' ? nothing : drawTransport(session, view, help)}
      ${hasMargin ? nothing : notes}
      <dialog aria-label=${t.help}>
        <div class="stack">
          <h2>${t.help}</h2>
          <dl class="keys">
            ${t.keys.map(
              ([keys, meaning]) =>
                html`<dt><kbd>${keys}</kbd></dt>
                  <dd>${meaning}</dd>`,
            )}
          </dl>
          <p>
            <button @click=${(event: Event) => (event.target as Element).closest('dialog')?.close()}>
              ${t.close}
            </button>
          </p>
        </div>
      </dialog>
    </div>`;
  }
}

/** Defines `<fabric-SIM>`. A notebook may load the script once for each cell, so a second call does nothing. */
export function definePlayer(widget: Widget): void {
  const tag = `fabric-${widget.about.sim}`;
  if (customElements.get(tag)) return;
  customElements.define(
    tag,
    class extends PlayerElement {
      static override styles = [playerStyles, widget.styles ?? []];

      constructor() {
        super(widget);
      }
    },
  );
}
