import { Directive, directive, type ElementPart } from 'lit/directive.js';

class OnDrawn extends Directive {
  private token: string | undefined;

  override update({ element }: ElementPart, [token, act]: Parameters<OnDrawn['render']>) {
    if (token !== this.token) queueMicrotask(() => element.isConnected && act(element));
    this.token = token;
  }

  render: (token: string, act: (element: Element) => void) => void = () => undefined;
}

/** Acts on an element once it is in the page, and again whenever `token` changes. */
export const onDrawn = directive(OnDrawn);

/** Scrolls the current row or statement into its own box, once for each `token`, and never moves the page. */
export const reveal = (token: string) =>
  onDrawn(token, (element) =>
    requestAnimationFrame(() => {
      for (const box of element.querySelectorAll('pre, .table')) {
        const current = box.querySelector('[aria-current]')?.getBoundingClientRect();
        const { top, bottom } = box.getBoundingClientRect();
        const clear = top + (box.querySelector('thead')?.getBoundingClientRect().height ?? 24);
        if (current && (current.top < clear - 1 || current.bottom > bottom))
          box.scrollTop += current.top - clear;
      }
    }),
  );
