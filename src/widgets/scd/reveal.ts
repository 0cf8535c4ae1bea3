import { ref } from 'lit/directives/ref.js';

const revealed = new WeakMap<Element, string>();

/** Scrolls the current row or statement into its own box, once for each `token`, and never moves the page. */
export const reveal = (token: string) =>
  ref((element) => {
    if (!element || revealed.get(element) === token) return;
    revealed.set(element, token);
    requestAnimationFrame(() => {
      for (const box of element.querySelectorAll('pre, .table')) {
        const current = box.querySelector('[aria-current]')?.getBoundingClientRect();
        const { top, bottom } = box.getBoundingClientRect();
        if (current && (current.top < top + 24 || current.bottom > bottom))
          box.scrollTop += current.top - top - 24;
      }
    });
  });
