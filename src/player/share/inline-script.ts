import { tag } from '../../figure/svg-text.ts';

/** `</script` and `<!--` may not stand in an inline script. In built code they occur only inside strings and patterns. */
export const inlineScript = (code: string, attributes = {}): string =>
  tag('script', attributes, code.replace(/<(?=\/script|!--)/gi, '\\x3C'));
