import { gunzipSync } from 'fflate';
import { decompress } from 'fzstd';
import {
  parquetMetadata,
  parquetRead,
  type ColumnMetaData,
  type Compressors,
  type FileMetaData,
} from 'hyparquet';
import { FileError, type SourceFile } from '../importer.ts';
import { damaged } from '../refusals.ts';
import { say } from '../say.ts';
import { checkPages } from './pages.ts';

const compressors: Compressors = {
  ZSTD: (bytes, length) => decompress(bytes, new Uint8Array(length)),
  GZIP: (bytes, length) => gunzipSync(bytes, { out: new Uint8Array(length) }),
};

/** A Parquet file whose footer has been read, which tells how large its content is before any is unpacked. */
export class ParquetFile {
  readonly metadata: FileMetaData;
  readonly rowCount: number;
  readonly unpackedBytes: number;
  /** Cells, and the items inside nested ones. */
  readonly valueCount: number;
  readonly #buffer: ArrayBuffer;
  readonly #chunks: ColumnMetaData[];

  static async open(file: SourceFile): Promise<ParquetFile> {
    const bytes = await file.bytes();
    try {
      return new ParquetFile(file.path, bytes);
    } catch (error) {
      throw damaged(file.path, error);
    }
  }

  private constructor(
    readonly path: string,
    bytes: Uint8Array,
  ) {
    this.#buffer = new Uint8Array(bytes).buffer;
    this.metadata = parquetMetadata(this.#buffer);
    const groups = this.metadata.row_groups;
    const chunks = groups.flatMap(({ columns }) => columns.map((chunk) => chunk.meta_data!));
    this.#chunks = chunks;
    this.valueCount = chunks.reduce((sum, chunk) => sum + Math.abs(Number(chunk.num_values)), 0);
    this.rowCount = Number(this.metadata.num_rows);
    this.unpackedBytes = chunks.reduce(
      (sum, chunk) => sum + Math.abs(Number(chunk.total_uncompressed_size)),
      0,
    );
    if (groups.reduce((sum, group) => sum + Math.abs(Number(group.num_rows)), 0) !== this.rowCount)
      throw new Error('num_rows');
    const codec = chunks.find((chunk) => !/^(UNCOMPRESSED|SNAPPY|ZSTD|GZIP)$/.test(chunk.codec))?.codec;
    if (!codec) return;
    const cause = say(
      'is compressed with {codec}, and only Snappy, Zstandard and gzip are read; bring the _delta_log folder alone.',
      'está comprimido com {codec}, e só Snappy, Zstandard e gzip são lidos; traga só a pasta _delta_log.',
      { codec },
    );
    throw new FileError(path, cause);
  }

  /** Each named column's values, in row order. */
  async columns(names: string[]): Promise<Map<string, unknown[]>> {
    const chunks: { columnName: string; columnData: ArrayLike<unknown>; rowStart: number }[] = [];
    try {
      const { metadata } = this;
      for (const chunk of this.#chunks) {
        if (names.includes(chunk.path_in_schema[0]!))
          checkPages(new Uint8Array(this.#buffer), metadata.schema, chunk, compressors);
      }
      if (names.length)
        await parquetRead({
          file: this.#buffer,
          metadata,
          columns: names,
          compressors,
          utf8: false,
          onChunk: (chunk) => void chunks.push(chunk),
        });
    } catch (error) {
      throw damaged(this.path, error);
    }
    const columns = new Map(names.map((name) => [name, [] as unknown[]]));
    for (const { columnName, columnData } of chunks.sort((a, b) => a.rowStart - b.rowStart)) {
      const values = columns.get(columnName) ?? [];
      for (let index = 0; index < columnData.length; index++) values.push(columnData[index]);
    }
    for (const [name, values] of columns) if (values.length !== this.rowCount) throw damaged(this.path, name);
    return columns;
  }
}
