"""Check an Avro container's framing and unpack its blocks.

Most Currents files hold a few rows, so opening a reader for each would cost more than the rows do. With the
framing removed, all files of one schema are decoded in one call. A truncated file is caught here, before any of
its rows is used.
"""

import bz2
import io
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import cramjam

from .feeds import UnreadableFile

MAX_FILE_BYTES = 512 * 2**20
TOO_LARGE = f"larger than the limit of {MAX_FILE_BYTES // 2**20} MiB, packed or unpacked"
MAGIC = b"Obj\x01"
SYNC_BYTES = 16

_PIECE_BYTES = 4 * 2**20
_TRUNCATED = "truncated: it ends in the middle of an Avro block or header"

_Bytes = bytes | memoryview


@dataclass(frozen=True, slots=True)
class Container:
    schema: bytes
    row_count: int
    size: int
    pieces: list[_Bytes]


def unpack(data: bytes) -> Container:
    if not data:
        raise UnreadableFile("empty: it has 0 bytes")
    if not MAGIC.startswith(data[:4]):
        raise UnreadableFile("not an Avro file: it does not start with Avro's marker")
    try:
        header, position = _header(data)
        # An unpacked block is handed on without a copy.
        view = memoryview(data)
        inflate = _CODECS.get(header.get(b"avro.codec", b"null"))
        if inflate is None or b"avro.schema" not in header:
            raise UnreadableFile("its header has no schema, or names a codec that Avro does not define")
        sync, position = _take(data, position, SYNC_BYTES)
        pieces: list[_Bytes] = []
        row_count, room = 0, MAX_FILE_BYTES
        while position < len(data):
            count, position = _long(data, position)
            packed, position = _sized(view, position)
            marker, position = _take(data, position, SYNC_BYTES)
            if marker != sync:
                raise UnreadableFile("damaged or half copied: a block does not end with the file's marker")
            room_before = room
            for piece in inflate(packed, room):
                pieces.append(piece)
                room -= len(piece)
                if room < 0:
                    raise UnreadableFile(TOO_LARGE)
            if not 0 <= count <= room_before - room or (room < room_before and not count):
                raise UnreadableFile("damaged: a block's row count is impossible")
            row_count += count
    except IndexError:
        raise UnreadableFile(_TRUNCATED) from None
    except zlib.error, lzma.LZMAError, cramjam.DecompressionError, OSError, EOFError:
        raise UnreadableFile("damaged: a block cannot be decompressed") from None
    return Container(header[b"avro.schema"], row_count, MAX_FILE_BYTES - room, pieces)


def _header(data: bytes) -> tuple[dict[bytes, bytes], int]:
    header: dict[bytes, bytes] = {}
    count, position = _long(data, len(MAGIC))
    while count:
        if count < 0:
            _, position = _long(data, position)
        for _ in range(abs(count)):
            key, position = _sized(data, position)
            header[key], position = _sized(data, position)
        count, position = _long(data, position)
    return header, position


def _long(data: _Bytes, position: int) -> tuple[int, int]:
    value = shift = 0
    while (byte := data[position]) & 0x80 and shift < 70:
        value |= (byte & 0x7F) << shift
        shift += 7
        position += 1
    value |= byte << shift
    return (value >> 1) ^ -(value & 1), position + 1


def _sized[Data: (bytes, memoryview)](data: Data, position: int) -> tuple[Data, int]:
    size, position = _long(data, position)
    return _take(data, position, size)


def _take[Data: (bytes, memoryview)](data: Data, position: int, size: int) -> tuple[Data, int]:
    if not 0 <= size <= len(data) - position:
        raise UnreadableFile(_TRUNCATED)
    return data[position : position + size], position + size


def _deflate(packed: _Bytes, _: int) -> Iterator[bytes]:
    stream = zlib.decompressobj(-zlib.MAX_WBITS)
    while not stream.eof and (piece := stream.decompress(packed, _PIECE_BYTES)):
        yield piece
        packed = stream.unconsumed_tail


def _snappy(packed: _Bytes, room: int) -> Iterator[bytes]:
    if cramjam.snappy.decompress_raw_len(packed[:-4]) > room:
        raise UnreadableFile(TOO_LARGE)
    block = bytes(cramjam.snappy.decompress_raw(packed[:-4]))
    if zlib.crc32(block).to_bytes(4) != packed[-4:]:
        raise UnreadableFile("damaged: a block fails its checksum")
    yield block


def _zstandard(packed: _Bytes, _: int) -> Iterator[bytes]:
    import pyarrow as pa

    return _pieces(pa.CompressedInputStream(pa.BufferReader(packed), "zstd"))


def _pieces(stream: io.BufferedIOBase) -> Iterator[bytes]:
    with stream:
        while piece := stream.read(_PIECE_BYTES):
            yield piece


# Each takes a block and the room that is left. It yields pieces, so that a small file cannot unpack into all of memory.
_CODECS: dict[bytes, Callable[[_Bytes, int], Iterable[_Bytes]]] = {
    b"null": lambda packed, _: (packed,),
    b"deflate": _deflate,
    b"bzip2": lambda packed, _: _pieces(bz2.BZ2File(io.BytesIO(packed))),
    b"xz": lambda packed, _: _pieces(lzma.LZMAFile(io.BytesIO(packed))),  # noqa: SIM115
    b"snappy": _snappy,
    b"zstandard": _zstandard,
}
