import { css, html, nothing, svg, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { keepTouch, onControlKey, onPress } from './gestures.ts';
import { flatten, px, type Figure, type Group, type Label, type Marks, type Shape } from './marks.ts';
import { labelAttributes, patternsOf, shapeAttributes, TILE, type ColourOf } from './paint.ts';

const token: ColourOf = (colour) => `var(--${colour})`;

function drawShape(shape: Shape) {
  const a = shapeAttributes(shape, token);
  return svg`<path d=${a.d} fill=${a.fill} fill-opacity=${a['fill-opacity'] ?? nothing} opacity=${a.opacity ?? nothing}
    stroke=${a.stroke ?? nothing} stroke-width=${a['stroke-width'] ?? nothing}
    stroke-dasharray=${a['stroke-dasharray'] ?? nothing} pointer-events=${a['pointer-events'] ?? nothing} />`;
}

function drawLabel(label: Label) {
  const a = labelAttributes(label, token);
  return svg`<text aria-hidden="true" x=${a.x} y=${a.y} fill=${a.fill} stroke=${a.stroke ?? nothing}
    text-anchor=${a['text-anchor'] ?? nothing} text-decoration=${a['text-decoration'] ?? nothing}
    font-size=${a['font-size']} font-weight=${a['font-weight'] ?? nothing}
    font-family=${a['font-family'] ?? nothing}>${label.text}</text> `;
}

const wordsOf = (marks: Marks): string[] =>
  flatten(marks).flatMap((mark) =>
    mark.kind === 'label' ? [mark.text] : mark.kind === 'group' ? wordsOf(mark.marks) : [],
  );

/** A button's name holds its visible words, so that voice control finds it by what it shows. */
function spokenName(name: string, marks: Marks): string {
  const shown = wordsOf(marks).join(' ');
  return name.includes(shown) ? name : `${shown}. ${name}`;
}

function drawGroup({ marks, key, at, enter, opacity, control }: Group) {
  const named = control?.label !== undefined;
  const cursor = control && (control.cursor ?? (control.drag ? 'grab' : 'pointer'));
  return svg`<g data-key=${key ?? nothing} class=${enter ?? nothing} opacity=${opacity ?? nothing}
    transform=${at ? `translate(${px(at.x)} ${px(at.y)})` : nothing} cursor=${cursor ?? nothing}
    role=${named ? 'button' : nothing} tabindex=${named ? 0 : nothing} aria-label=${named ? spokenName(control.label!, marks) : nothing}
    aria-pressed=${(named ? control.selected : undefined) ?? nothing}
    @pointerdown=${control && ((event: PointerEvent) => onPress(event, control))}
    @click=${named ? (event: MouseEvent) => event.detail === 0 && control.pick?.() : undefined}
    @keydown=${control && ((event: KeyboardEvent) => onControlKey(event, control))}
    @touchstart=${control?.drag && named ? keepTouch : undefined}>${drawMarks(marks)}</g>`;
}

function drawMarks(marks: Marks): unknown {
  // Unkeyed marks are reused in order within their kind, so a keyed one coming or going disturbs no other.
  const counts = { shape: 0, label: 0, group: 0 };
  return repeat(
    flatten(marks),
    (mark) => (mark.kind === 'group' && mark.key ? `#${mark.key}` : `${mark.kind}${counts[mark.kind]++}`),
    (mark) =>
      mark.kind === 'shape' ? drawShape(mark) : mark.kind === 'label' ? drawLabel(mark) : drawGroup(mark),
  );
}

export function drawFigure({ width, height, alt, marks }: Figure): TemplateResult {
  const patterns = patternsOf(marks, token).map(
    ({
      id,
      ground,
      figure,
      d,
    }) => svg`<pattern id=${id} width=${TILE} height=${TILE} patternUnits="userSpaceOnUse"
      patternTransform="rotate(45)"><rect width=${TILE} height=${TILE} fill=${ground} /><path d=${d} fill=${figure} /></pattern>`,
  );
  return html`<svg
    class="figure"
    role="group"
    aria-label=${alt}
    width=${width}
    height=${height}
    viewBox="0 0 ${width} ${height}"
  >
    <defs>${patterns}</defs>
    ${drawMarks(marks)}
  </svg>`;
}

export const figureStyles = css`
  .figure {
    display: block;
    overflow: visible;
    user-select: none;
    -webkit-user-select: none;
    touch-action: pan-y pinch-zoom;
    stroke-linejoin: round;
    text-rendering: optimizeSpeed;
    forced-color-adjust: none;
    background: var(--paper);
  }
  .figure :is(text, path) {
    pointer-events: none;
  }
  .figure [cursor] :is(text, path) {
    pointer-events: visiblePainted;
  }
  .figure [cursor] path[pointer-events] {
    pointer-events: all;
  }
  .figure text {
    paint-order: stroke;
    stroke-width: 4px;
    white-space: pre;
  }
  .figure g:focus:not(:focus-visible) {
    outline: none;
  }
  .figure :is(.fade, .drop, .melt) {
    transform-box: fill-box;
    transform-origin: left bottom;
  }
  @media (prefers-reduced-motion: no-preference) {
    .glide .figure:not(.dragging) g[transform] {
      transition: transform 300ms;
    }
    .figure .fade {
      animation: fade 300ms;
    }
    .figure .drop {
      animation: drop 300ms ease-in;
    }
    .figure .melt {
      animation: melt 600ms ease-out;
    }
  }
  @keyframes fade {
    from {
      opacity: 0;
    }
  }
  @keyframes drop {
    from {
      opacity: 0;
      translate: 0 -20px;
    }
  }
  @keyframes melt {
    from {
      scale: 0.04 1;
    }
  }
`;
