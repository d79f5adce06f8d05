from tests.support.corrections import bridge_table, result, signed_in


def test_news_tells_of_entries_and_calls_at_this_table_or_night_only(api):
    table, elsewhere = bridge_table(api), bridge_table(api)
    phone, night = signed_in(api, "scorer", table=table.id), f"/nights/{table.night}/news"
    seen = api.get(night)["version"]

    api.act(elsewhere.id, result("1S", elsewhere.east, 7))
    assert phone.get(f"{table.path}/news", since=2) == {"version": 2, "changed": False, "disputes": 0}
    assert not api.get(night, since=seen)["changed"]

    phone.act(table.id, result("1S", table.east, 7))
    phone.post(f"{table.path}/director-calls")
    assert phone.get(f"{table.path}/news", since=2) == {"version": 3, "changed": True, "disputes": 1}
    assert api.get(night, since=seen) == {"version": seen + 2, "changed": True, "disputes": 1}
    phone.get(f"{elsewhere.path}/news", 403)
    api.get(f"/tables/{table.night}/news", 404)
