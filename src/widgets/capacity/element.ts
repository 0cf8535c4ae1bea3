import { definePlayer } from '../../player/define.ts';
import type { PlayerElement } from '../../player/element.ts';
import { widget } from './widget.ts';

definePlayer(widget);

declare global {
  interface HTMLElementTagNameMap {
    'fabric-capacity': PlayerElement;
  }
}
