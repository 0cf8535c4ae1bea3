import { unzipSync, type UnzipFileInfo, type Unzipped } from 'fflate';
import { FileError, type SourceFile } from '../importer.ts';
import { say } from '../say.ts';
import { LIMITS } from './limits.ts';
import { bytesText, damaged, tooLarge } from './words.ts';

/** Each unpacking walks the zip's whole directory, so neighbouring entries are unpacked together. */
const BATCH_BYTES = 8e6;
const KEPT_BATCHES = 4;

export const isZip = ({ path }: SourceFile) => /\.zip$/i.test(path);

/** The zip's files, as if it were a folder. Each is unpacked only when it is read. */
export async function filesInZip(zip: SourceFile): Promise<SourceFile[]> {
  if (zip.size > LIMITS.zipBytes) throw tooLarge(zip.path, bytesText(LIMITS.zipBytes));
  const packed = await zip.bytes();
  function unpack(filter: (entry: UnzipFileInfo) => boolean): Unzipped {
    try {
      return unzipSync(packed, { filter });
    } catch (error) {
      throw damaged(zip.path, error);
    }
  }

  const batchOf = new Map<string, number>();
  const files: SourceFile[] = [];
  let unpackedBytes = 0;
  let [batch, batchBytes] = [0, 0];
  unpack(({ name, size, originalSize }) => {
    if ((unpackedBytes += originalSize) > LIMITS.unpackedBytes) {
      const cause = say(
        'unpacks to more than {limit}, which is the limit; bring only its _delta_log folder.',
        'descompactado, passa do limite de {limit}; traga só a pasta _delta_log.',
        { limit: bytesText(LIMITS.unpackedBytes) },
      );
      throw new FileError(zip.path, cause);
    }
    // Packing never adds this much, so the stated size is false, and with it the limit above.
    if (size > originalSize * 1.1 + 1000 || !name) throw damaged(zip.path, name);
    if (batchOf.size > 3 * LIMITS.files)
      throw tooLarge(zip.path, say('{n} files', '{n} arquivos', { n: 3 * LIMITS.files }));
    if (batchOf.has(name)) throw damaged(zip.path, name);
    if ((batchBytes += originalSize) > BATCH_BYTES) [batch, batchBytes] = [batch + 1, originalSize];
    batchOf.set(name, batch);
    const path = `${zip.path.slice(0, -4)}/${name.replaceAll('\\', '/')}`;
    if (!path.endsWith('/') && !name.startsWith('__MACOSX'))
      files.push({ path, size: originalSize, bytes: () => Promise.resolve(name).then(contentOf) });
    return false;
  });

  const unpacked = new Map<number, Unzipped>();
  function contentOf(name: string): Uint8Array {
    const wanted = batchOf.get(name)!;
    if (!unpacked.has(wanted)) {
      if (unpacked.size === KEPT_BATCHES) unpacked.delete(unpacked.keys().next().value!);
      unpacked.set(
        wanted,
        unpack((entry) => batchOf.get(entry.name) === wanted),
      );
    }
    return unpacked.get(wanted)![name]!;
  }
  return files;
}
