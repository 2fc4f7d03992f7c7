"""Documents in the rows of CSV, Parquet and DataFrames."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from relgraph.errors import UnreadableFile
from relgraph.loaders.documents.binary import opening, read_bytes
from relgraph.loaders.documents.columns import (
    Record,
    entries_of,
    header_among,
    no_column,
    text_columns,
)
from relgraph.loaders.documents.entry import Entry, Reading
from relgraph.loaders.table import column_key, possible_headers, read_table
from relgraph.loaders.textfile import check_unpacked_size

PARQUET_BATCH_ROWS = 256


def read_csv(path: Path, reading: Reading) -> Iterator[Entry]:
    firsts = possible_headers(path, reading.encoding)
    if not (header := header_among(firsts, reading)):
        raise UnreadableFile(path, 1, no_column(likeliest_header(firsts), reading))
    names = [column_key(name) for name in header if name.strip()]
    needed = [*map(column_key, text_columns(header, reading)), *["id"] * ("id" in names)]
    rows = read_table(path, needed, may_be_one_column=len(names) == 1, encoding=reading.encoding)

    def records() -> Iterator[Record]:
        for row in rows:
            yield row.line, {name: row.cells[key] for name, key in row.columns()}

    for entry in entries_of(path, records(), reading):
        yield entry._replace(id=entry.id and entry.id.strip())


def likeliest_header(rows: list[list[str]]) -> list[str]:
    """Return the first row of several short cells."""
    short = (row for row in rows if sum(map(bool, row)) > 1 and max(map(len, row)) < 60)
    return next(short, rows[0] if rows else [])


def read_parquet(path: Path, reading: Reading) -> Iterator[Entry]:
    def records() -> Iterator[Record]:
        from pyarrow import parquet

        with opening(path, "Parquet file"):
            data = read_bytes(path) if path.suffix.lower() == ".gz" else path.open("rb")
            with data, parquet.ParquetFile(data) as file:
                groups = map(file.metadata.row_group, range(file.num_row_groups))
                unpacked = sum(group.total_byte_size for group in groups)
                check_unpacked_size(path, path.stat().st_size, unpacked)
                names = [n for n in file.schema_arrow.names if not n.startswith("__index_level")]
                batches = file.iter_batches(PARQUET_BATCH_ROWS, columns=names)
                yield from _filled(row for each in batches for row in each.to_pylist())

    return entries_of(path, records(), reading)


def is_dataframe(corpus: object) -> bool:
    return hasattr(corpus, "columns") and hasattr(corpus, "reset_index")


def read_dataframe(frame: Any, reading: Reading) -> Iterator[Entry]:
    is_named = frame.index.name is not None and frame.index.name not in frame.columns
    frame = frame.reset_index(drop=not is_named).rename(columns=str).astype(object)
    rows = frame.where(frame.notna(), None).to_dict("records")
    return entries_of(Path("DataFrame"), _filled(rows), reading)


def _filled(rows: Iterable[dict[str, Any]]) -> Iterator[Record]:
    return ((None, row) for row in rows if any(value is not None for value in row.values()))
