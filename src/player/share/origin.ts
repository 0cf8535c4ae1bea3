import { remember, remembered } from '../storage.ts';

/** Where this copy of the product came from. Each entry point fills in what it knows. */
export const origin: {
  /** The address of the site, if it has one. */
  site?: string;
  /** The text of a classic script that defines the simulator's tag. */
  script?: (sim: string) => Promise<string>;
  /** Starts `src/widgets/SIM/worker.ts`. */
  worker?: (sim: string) => Worker;
} = {};

export const workerFrom = (script: string): Worker => {
  const address = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(address);
  URL.revokeObjectURL(address);
  return worker;
};

/** Without a hash or query, and ending in a folder or a page. Undefined if it is no web address. */
export function siteAddress(typed = ''): string | undefined {
  const address = typed.replace(/^[\w-]+(\.[\w-]+)+(:\d+)?(\/|$)/, 'https://$&');
  if (!URL.canParse(address)) return undefined;
  const { protocol, origin: host, pathname } = new URL(address);
  if (!/^https?:$/.test(protocol)) return undefined;
  return host + (/(\/|\.html?)$/.test(pathname) ? pathname.replace(/index\.html$/, '') : `${pathname}/`);
}

export const isPrivate = (address: string): boolean =>
  /^(.*\.)?localhost$|^(127|0)(\.\d+){3}$|^\[::1?\]$/.test(new URL(address).hostname);

let published = remembered('address');

/** Where the reader says that the site is published, else where it is being served from. */
export const linkBase = (): string | undefined => siteAddress(published) ?? siteAddress(origin.site);
export const publishedAddress = (): string => published ?? '';
export const setPublishedAddress = (typed: string): void => remember('address', (published = typed));
