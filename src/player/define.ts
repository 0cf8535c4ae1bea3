import { PlayerElement } from './element.ts';
import { playerStyles } from './styles.ts';
import type { Widget } from './widget.ts';

function define(tag: string, widget: Widget): void {
  // A notebook may load the script once for each cell.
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

/** Defines `<fabric-SIM>`. */
export const definePlayer = (widget: Widget): void => define(`fabric-${widget.about.sim}`, widget);

/** A player to show inside another widget. Its tag is private, so the public one stays free for its own script. */
export function playerFor(widget: Widget): PlayerElement {
  const tag = `fabric-inner-${widget.about.sim}`;
  define(tag, widget);
  const player = document.createElement(tag) as PlayerElement;
  player.session.nested = true;
  return player;
}
