import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { presenterZoom, type PresenterLayout } from './presenter.ts';

/** Watches how much room the widget and its stage have, and whether any of it is on screen. */
export class Measuring implements ReactiveController {
  hostWidth = 0;
  stage = { width: 0, height: 0 };
  private resizes: ResizeObserver | undefined;
  private crossings: IntersectionObserver | undefined;
  private watched: Element | null | undefined;
  private frame = 0;
  private presenting: PresenterLayout | false = false;

  constructor(
    private readonly host: ReactiveControllerHost & HTMLElement,
    private readonly onScreen: (visible: boolean) => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    // On the next frame, as redrawing inside the observer can resize what it observes.
    this.resizes = new ResizeObserver(() => (this.frame = requestAnimationFrame(() => this.measure())));
    this.resizes.observe(this.host);
    this.crossings = new IntersectionObserver((entries) => this.onScreen(entries.at(-1)!.isIntersecting));
    this.crossings.observe(this.host);
    this.watched = undefined;
    this.host.requestUpdate();
  }

  hostUpdated(): void {
    const stage = this.host.shadowRoot?.querySelector('.stage');
    if (!stage || stage === this.watched) return;
    this.resizes?.observe((this.watched = stage));
    this.measure();
  }

  /** In presenter mode the layout is scaled to the window. It is set here, as a strict CSP forbids a style attribute. */
  scale(presenting = this.presenting): void {
    this.presenting = presenting;
    const player = this.host.shadowRoot?.querySelector<HTMLElement>('.player');
    const zoom = presenting ? presenterZoom(presenting).toFixed(3) : '';
    if (player && (presenting || player.style.zoom)) player.style.zoom = zoom;
  }

  hostDisconnected(): void {
    cancelAnimationFrame(this.frame);
    this.resizes?.disconnect();
    this.crossings?.disconnect();
  }

  /** By `clientWidth`, which a slide deck's scaling leaves alone. */
  private measure(): void {
    this.scale();
    const { clientWidth: width = 0, clientHeight: height = 0 } = this.watched ?? {};
    const hostWidth = this.host.shadowRoot?.querySelector('.player')?.clientWidth ?? 0;
    if (hostWidth === this.hostWidth && width === this.stage.width && height === this.stage.height) return;
    [this.hostWidth, this.stage] = [hostWidth, { width, height }];
    this.host.requestUpdate();
  }
}
