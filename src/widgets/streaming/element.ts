import { definePlayer } from '../../player/element.ts';
import { widget } from './widget.ts';

definePlayer(widget);
