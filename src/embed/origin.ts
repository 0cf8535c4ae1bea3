import { origin } from '../player/share/origin.ts';

/** The build wraps an embed in a function of this name. A classic script cannot fetch itself, but it can print itself. */
declare const fabricPlayground: () => void;

origin.script = () => Promise.resolve(`(${String(fabricPlayground)})();`);
origin.site = document.currentScript?.dataset.site;
