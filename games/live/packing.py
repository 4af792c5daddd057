"""Compressing a stream without keeping a compressor for it, which would take over 100 KB."""

import struct
import zlib

GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
_LAST_BLOCK = b"\x03\x00"


class GzipPieces:
    """Makes one gzip stream, after `GZIP_HEADER`, of pieces that are each compressed alone."""

    __slots__ = ("checksum", "length")

    def __init__(self) -> None:
        self.checksum = self.length = 0

    def piece(self, data: bytes) -> bytes:
        self.checksum, self.length = zlib.crc32(data, self.checksum), self.length + len(data)
        # A small window and table, since setting up the usual ones takes longer than the work.
        compressor = zlib.compressobj(1, wbits=-13, memLevel=5)
        return compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH)

    def end(self) -> bytes:
        return _LAST_BLOCK + struct.pack("<II", self.checksum, self.length % 2**32)
