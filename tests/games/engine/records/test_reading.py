import json
import tracemalloc
from contextlib import suppress
from io import BytesIO
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.records import BadRecord, UnreadableRecords, read_records, reading, verify_record
from tests.games.engine.records.examples import examples
from tests.games.engine.records.test_checking import JSON
from tests.rig.hostile_files import record_with

QUICKLY = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def read(data):
    return [record for _, record in read_records(BytesIO(data))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_records_are_read_however_an_editor_saved_them(encoding, newline, indent):
    records = [record | {"players": ["Zoë", "美咲"]} for record in examples("legal")]
    text = "\n".join(json.dumps(record, indent=indent, ensure_ascii=False) for record in records)
    assert read(text.replace("\n", newline).encode(encoding)) == records


def test_files_with_byte_order_marks_can_be_joined():
    assert read('{"a": 1}\n'.encode("utf-8-sig") * 2) == [{"a": 1}] * 2


def test_each_record_comes_with_its_line():
    assert [line for line, _ in read_records(BytesIO(b'\n{\n"a": 1\n}\n\n{}\n{}'))] == [2, 6, 7]


def test_a_large_file_is_read_only_as_far_as_it_is_used():
    file = BytesIO((json.dumps(examples("legal")[0]) + "\n").encode() * 10_000)
    next(read_records(file))
    assert file.tell() < 100_000


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"[{}]", "line 1: A record is a JSON object"),
        (b"{}\nhello", "line 2: A record is a JSON object"),
        (b'{}\n{\n"a": 1\n"b": 2}', "line 4: This is not JSON: Expecting .* starts on line 2"),
        (b'{"a": "never ends', "line 1: The file ends in the middle"),
        (b'{"a": 1, "a": 2}', "The key “a” is given twice"),
        pytest.param(b'{"a": ' + b"[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(b'{"a": ' + b"9" * 5000 + b"}", "number that is too long", id="long"),
    ],
)
def test_what_cannot_be_read_is_named_with_its_line(data, reason):
    with pytest.raises(UnreadableRecords, match=reason):
        read(data)


def test_an_endless_record_is_refused_at_the_limit():
    endless = mock.Mock()
    endless.read = lambda size: b'{"a"' if size == 4 else b" " * size
    with pytest.raises(UnreadableRecords, match="at most 32000000 characters"):
        next(read_records(endless))


@pytest.mark.parametrize("value", [b"{},", b"[],", b"0,"])
def test_a_record_of_too_many_values_is_refused_before_much_of_it_is_read(value):
    file = BytesIO(b'{"a": [' + value * 5_000_000)
    with pytest.raises(UnreadableRecords, match="at most 1000000 keys and values"):
        next(read_records(file))
    assert file.tell() < 2_200_000


def test_the_limits_hold_for_each_record_and_not_for_the_file(monkeypatch):
    monkeypatch.setattr(reading, "MOST_VALUES", 4)
    monkeypatch.setattr(reading, "LARGEST_RECORD", 13)
    assert read(b'{"a": [1, 2]}' * 9) == [{"a": [1, 2]}] * 9
    for data, reason in [(b'{"a":[1,2,3]}', "4 keys and values"), (b'{"abcdefg": 1}', "13 char")]:
        with pytest.raises(UnreadableRecords, match=f"line 2: A record can have at most {reason}"):
            read(b"{}\n" + data + b"{}")


def test_a_fault_in_a_later_record_is_placed_by_its_own_line():
    with pytest.raises(UnreadableRecords, match=r"^line 3: This is not JSON: Expecting value\.$"):
        read(b'{}\n{}\n{"a": ?, "more than": "twelve characters"}')


@pytest.mark.parametrize(("key", "reason"), [("pack", "at most 1000 cards"), ("moves", "move 2")])
def test_a_huge_pack_or_round_is_refused_without_being_taken_apart(key, reason):
    (record,) = read(record_with(**{key: "2C " * 1_000_000}))
    tracemalloc.start()
    try:
        with pytest.raises(BadRecord, match=reason):
            verify_record(record)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@QUICKLY
@given(st.lists(st.dictionaries(st.text(max_size=5), JSON), max_size=3), st.integers(1, 20))
def test_where_the_chunks_are_cut_makes_no_difference(records, chunk):
    text = "".join(map(json.dumps, records))
    with mock.patch.object(reading, "CHUNK", chunk):
        assert "".join(map(json.dumps, read(text.encode()))) == text


@QUICKLY
@given(st.integers(0, 400), st.integers(0, 5), st.binary(max_size=10))
def test_any_damage_is_read_or_refused_and_never_a_crash(start, length, damage):
    data = json.dumps(examples("legal")[0]).encode()
    with suppress(UnreadableRecords):
        assert all(type(r) is dict for r in read(data[:start] + damage + data[start + length :]))
