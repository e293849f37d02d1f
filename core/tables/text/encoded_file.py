"""Writing text in a file's own encoding for as long as that has the letters."""

import codecs
import shutil
import tempfile
from typing import BinaryIO

from ...base.notices import notify
from .chunks import CHUNK_BYTES, in_utf8


class EncodedFile:
    def __init__(self, file: BinaryIO, encoding: str) -> None:
        """The file can be read as well as written."""
        self._file, self._encoding = file, encoding

    def write(self, utf8: bytes) -> None:
        if self._encoding != "utf-8" and not (self._encoding == "ascii" and utf8.isascii()):
            try:
                utf8 = utf8.decode().encode(self._encoding)
            except UnicodeEncodeError as error:
                self._turn_to_utf8(error.object[error.start])
        self._file.write(utf8)

    def _turn_to_utf8(self, letter: str) -> None:
        if self._encoding != "ascii":
            message = f"The file is written in UTF-8, because {self._encoding} has no {letter}."
            notify(message, "encoding")
        with tempfile.SpooledTemporaryFile(16 * CHUNK_BYTES) as earlier:
            self._file.seek(0)
            shutil.copyfileobj(self._file, earlier)
            earlier.seek(0)
            self._file.seek(0)
            self._file.truncate()
            self._file.write(codecs.BOM_UTF8)  # Without this mark Excel misreads accents.
            chunks = iter(lambda: earlier.read(CHUNK_BYTES), b"")
            self._file.writelines(in_utf8(chunks, self._encoding))
        self._encoding = "utf-8"
