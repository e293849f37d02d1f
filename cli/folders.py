"""`bin` and `apply` on a folder of files, which run on Dask."""

from pathlib import Path

from binstudio.core.base.errors import Code, StudioError
from binstudio.core.base.files import absolute, make_folder
from binstudio.core.base.words import quoted
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.tables.options import WRITE_SUFFIXES, ReadOptions, WriteOptions
from binstudio.core.tables.typed.folders import data_files
from binstudio.core.transforms.new_data import AS_FITTED, NewDataOptions
from binstudio.core.transforms.protocol import SavedTransform

from .flags import refuse_to_replace

_SUFFIXES = (".parquet", ".csv", ".tsv", ".csv.gz", ".tsv.gz")


def run_on_folder(
    source: Path,
    output: Path,
    bins: BinningOptions | SavedTransform,
    reading: ReadOptions,
    writing: WriteOptions,
    scheduler: str | None,
    overwrite: bool,
    new_data: NewDataOptions = AS_FITTED,
) -> SavedTransform:
    """Fits the bins if they are not yet fitted, and writes a file for each file read."""
    from binstudio.core.distributed.folder import Folder, cluster

    source, output = absolute(source), absolute(output)
    files = data_files(source, _SUFFIXES)
    if not files:
        raise StudioError(
            Code.EMPTY, f"{quoted(source)} is not a folder with Parquet or CSV files."
        )
    if output.suffix.lower() in WRITE_SUFFIXES or output.resolve().is_relative_to(source.resolve()):
        message = "For a folder of files, -o names another folder, outside the one that is read."
        raise StudioError(Code.UNREADABLE, message)
    outputs = [output / str(file.relative_to(source)).removesuffix(".gz") for file in files]
    if len(set(outputs)) < len(outputs) or set(outputs) & set(files):
        raise StudioError(Code.FAILED, "Two files would get the same name. Choose another folder.")
    refuse_to_replace([] if overwrite else [path for path in outputs if path.exists()])
    with cluster(scheduler):
        folder = Folder.surveyed(source, files, reading)
        transform = folder.fit(bins) if isinstance(bins, BinningOptions) else bins
        for parent in {path.parent for path in outputs}:
            make_folder(parent)
        folder.apply(transform, outputs, writing, new_data)
    return transform
