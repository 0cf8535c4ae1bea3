// A sandboxed frame or a private window may refuse storage. Everything works without it.

const PREFIX = 'fabric-playground.';

export function remembered(key: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    // It lasts for this page only.
  }
}
