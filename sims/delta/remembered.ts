/** Works a thing out once for each immutable object that it is asked about. */
export function remembered<Key extends object, Result extends object>(work: (key: Key) => Result) {
  const known = new WeakMap<Key, Result>();
  return (key: Key): Result => known.get(key) ?? known.set(key, work(key)).get(key)!;
}
