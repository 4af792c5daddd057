"""The records that a release wrote still verify."""

from games.engine.records import read_records, verify_record


def test_the_records_of_all_three_games_verify(release):
    with (release / "records.jsonl").open("rb") as file:
        records = [record for _line, record in read_records(file)]
    assert {record["rules"]["game"] for record in records} >= {"classic", "duel", "eights"}
    for record in records:
        assert record["shuffle"]  # so each deal is checked against the seed too
        verify_record(record)
