import { origin, workerFrom } from '../player/share/origin.ts';

/** The build wraps an embed in a function of this name. A classic script cannot fetch itself, but it can print itself. */
declare const fabricPlayground: () => void;

const script = () => `(${String(fabricPlayground)})();`;

origin.script = () => Promise.resolve(script());
origin.worker = () => workerFrom(script());
origin.site = document.currentScript?.dataset.site;
