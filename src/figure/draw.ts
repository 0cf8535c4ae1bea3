import { css, html, svg, type TemplateResult } from 'lit';
import type { Figure } from './marks.ts';
import { patternsOf, TILE, token } from './paint.ts';
import { showing } from './patch.ts';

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
    ${showing(marks)}
  >
    <defs>${patterns}</defs>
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
    white-space: nowrap;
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
