"""Does the jobs in ./jobs.json on the real engines, and writes ./answers.json. See run.ts."""
import contextlib, datetime, decimal, functools, io, json, os, re, time, zipfile

os.environ.update(TZ="UTC", SPARK_LOCAL_IP="127.0.0.1", RUST_BACKTRACE="0")
if hasattr(time, "tzset"):
    time.tzset()
versions = set()
EPOCH = datetime.datetime(1970, 1, 1)


def text(value):
    """A cell as the models hold it, in text: times are epoch milliseconds, and a float is marked for run.ts to respell."""
    if value is None:
        return None
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return {"float": json.dumps(value)}
    if isinstance(value, decimal.Decimal):
        return format(value, "f")
    if isinstance(value, datetime.datetime):
        return str((value.replace(tzinfo=None) - EPOCH) // datetime.timedelta(milliseconds=1))
    if isinstance(value, datetime.date):
        return str((value - EPOCH.date()).days * 86_400_000)
    return str(value)


@functools.cache
def spark():
    from pyspark.sql import SparkSession

    session = SparkSession.builder.master("local[1]").config(map={
        "spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false", "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1", "spark.sql.session.timeZone": "UTC", "spark.sql.shuffle.partitions": "1",
        "spark.sql.adaptive.enabled": "false", "spark.sql.codegen.wholeStage": "false",
        "spark.sql.codegen.factoryMode": "NO_CODEGEN"}).getOrCreate()
    session.sparkContext.setLogLevel("OFF")
    versions.add(f"PySpark {session.version}")
    return session


def query(views, sql, ansi):
    from pyspark.errors import PySparkException

    for view in views:
        spark().sql(view)
    spark().conf.set("spark.sql.ansi.enabled", ansi)
    try:
        frame = spark().sql(sql)
        return {"types": [field.dataType.simpleString() for field in frame.schema],
                "rows": [[text(cell) for cell in row] for row in frame.collect()]}
    except PySparkException as error:
        return {"error": (error.getCondition() or str(error)[:200]).split(".")[0]}


def script(source):
    spark()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source, {})
    return {"printed": printed.getvalue()}


def read_versions(folder, numbers):
    import deltalake, pyarrow

    versions.add(f"delta-rs {deltalake.__version__}")

    def rows(number):
        table = deltalake.DeltaTable(folder, version=number)
        result = pyarrow.table(deltalake.QueryBuilder().register("t", table).execute("SELECT * FROM t").read_all())
        return [[text(row[field.name]) for field in table.schema().fields] for row in result.to_pylist()]

    return {"latest": deltalake.DeltaTable(folder).version(), "rows": [rows(number) for number in numbers]}


def read_zip(path, numbers):
    zipfile.ZipFile(path).extractall(path + ".unzipped")
    return read_versions(path + ".unzipped/t", numbers)


def write_table(folder, partitioned, moves):
    """delta-rs writes a table for the playground to open."""
    import deltalake, pyarrow as pa

    for move, ids in moves:
        batch = pa.table({
            "id": pa.array(ids, pa.int64()),
            "part": pa.array([[None, "a b", "é"][i % 3] for i in ids], pa.string()),
            "price": pa.array([decimal.Decimal(i * -1234567890123456789) / 100 for i in ids], pa.decimal128(30, 2)),
            "seen": pa.array([i * 123_456_789_000 for i in ids], pa.timestamp("us", "UTC")),
            "day": pa.array([i - 5 for i in ids], pa.date32()),
            "ratio": pa.array([i / 7 if i % 2 else None for i in ids], pa.float64())})
        if move in ("append", "overwrite"):
            deltalake.write_deltalake(folder, batch, mode=move, partition_by=["part"] if partitioned else None)
        elif move == "delete":
            deltalake.DeltaTable(folder).delete(f"id < {ids[0]}")
        elif move == "compact":
            deltalake.DeltaTable(folder).optimize.compact()
        else:
            deltalake.DeltaTable(folder).create_checkpoint()
    return read_versions(folder, range(deltalake.DeltaTable(folder).version() + 1))


def from_spark(sql):
    """DuckDB differs only in these spellings."""
    return [re.sub(r" USING DELTA", "", sql).replace("`", '"').replace("raise_error(", "error(")]


def from_warehouse(sql):
    """SQLGlot translates the statements. It has no control flow, and takes BIT for a bit string, so those are done here."""
    import sqlglot

    versions.add(f"SQLGlot {sqlglot.__version__}")
    # DuckDB 1.5 has an internal error on some empty tables inside a transaction, so a load runs without one.
    if re.match("BEGIN TRY|COMMIT", sql):
        return []
    sql = re.sub(r"IF EXISTS \((.*?)\n\) THROW 50000, ('.*?'), 1;", r"SELECT error(\2) WHERE EXISTS (\1);", sql, flags=re.S)
    sql = re.sub(r"\bBIT\b", "BOOLEAN", sql)
    return filter(None, sqlglot.transpile(sql, read="tsql", write="duckdb", unsupported_level=sqlglot.ErrorLevel.RAISE))


def load(dialect, statements, tables):
    """The generated SQL on DuckDB."""
    import duckdb

    versions.add(f"DuckDB {duckdb.__version__}")
    database = duckdb.connect()
    for statement in statements:
        for sql in {"spark": from_spark, "warehouse": from_warehouse}[dialect](statement):
            database.execute(sql).fetchall()

    def records(table):
        rows = database.execute(f"SELECT * FROM {table}").fetchall()
        return [dict(zip([column[0] for column in database.description], map(text, row))) for row in rows]

    return {table: records(table) for table in tables}


def answer(job):
    try:
        return globals()[job.pop("do")](**job)
    except BaseException as error:  # A panic in delta-rs is not an Exception.
        if isinstance(error, KeyboardInterrupt):
            raise
        return {"threw": f"{type(error).__name__}: {error}"[:1000]}


with open("jobs.json", encoding="utf-8") as file:
    answers = [answer(job) for job in json.load(file)]
with open("answers.json", "w", encoding="utf-8") as file:
    json.dump({"versions": sorted(versions), "answers": answers}, file)
