import pytest

from service import public
from tests.support.databases import on_sqlite


@on_sqlite
def test_an_archive_is_read_to_its_end_or_refused(api, tmp_path):
    api.players("Ann")
    archive = tmp_path / "club.archive"
    archive.write_bytes(api.get("/exports/archive"))
    assert [event["type"] for event in public.read_archive(archive)] == [row["type"] for row in api.items("/events")]

    archive.write_bytes(archive.read_bytes().replace(b"Ann", b"Bob"))
    with pytest.raises(public.Refusal) as refused:
        list(public.read_archive(archive))
    assert refused.value.rule == "damaged_archive"
