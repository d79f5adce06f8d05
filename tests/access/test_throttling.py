from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.support.access import add_user, enter_table, sign_in

STRANGER = "192.168.1.66"


def test_ten_wrong_passwords_stop_one_address_for_a_quarter_of_an_hour(api, wait):
    add_user(api, "ann", "admin")
    for _ in range(10):
        sign_in(api, "ann", "a guess", 401, STRANGER)
    wait(minutes=5)

    refused = sign_in(api, "ann", status=429, address=STRANGER)

    assert refused.headers["Retry-After"] == "600"
    sign_in(api, "ann")
    wait(minutes=10)
    sign_in(api, "ann", address=STRANGER)


def test_a_right_password_neither_counts_nor_wipes_out_wrong_ones(api):
    add_user(api, "bob", "director")
    for _ in range(10):
        sign_in(api, "bob")
        sign_in(api, "ann", "a guess", 401)

    sign_in(api, "ann", "a guess", 429)


def test_guesses_from_many_addresses_stop_one_login_until_it_gets_a_new_password(api):
    ann = add_user(api, "ann", "admin")
    add_user(api, "bob", "director")
    for number in range(50):
        sign_in(api, "ann", "a guess", 401, f"10.0.0.{number}")

    sign_in(api, "ann", status=429)
    sign_in(api, "bob")
    api.post(f"/accounts/{ann}/password", {"password": "king of hearts"})
    sign_in(api, "ann", "king of hearts")


def test_guesses_sent_all_at_once_gain_nothing(api):
    def guess(_number):
        body = {"login": "ann", "password": "a guess"}
        return api.app.test_client().post(f"{api.prefix}/sessions", json=body).status_code

    with ThreadPoolExecutor(8) as pool:
        assert Counter(pool.map(guess, range(24))) == {401: 10, 429: 14}


def test_a_stranger_guessing_pins_locks_out_nobody_else(api, hall):
    pin = api.post(f"/tables/{hall.table}/pass")["pin"]
    for number in range(110):
        enter_table(api, "0", 401 if number < 10 else 429, STRANGER)

    enter_table(api, pin, 429, STRANGER)
    enter_table(api, pin)


def test_guesses_from_many_addresses_pause_pins_but_not_qr_codes_or_phones_at_work(api, hall, wait):
    card = api.post(f"/tables/{hall.table}/pass")
    phone = enter_table(api, card["pin"])
    for number in range(100):
        enter_table(api, "0", 401, f"10.0.0.{number}")

    enter_table(api, card["pin"], 429)
    enter_table(api, card["secret"])
    phone.get(f"/tables/{hall.table}")
    wait(minutes=15)
    enter_table(api, card["pin"])


def test_one_subscribers_ipv6_addresses_count_as_one(api):
    for number in range(10):
        enter_table(api, "0", 401, f"2001:db8:0:1::{number}")
        enter_table(api, "0", 401, f"::ffff:{STRANGER}")

    enter_table(api, "0", 429, "2001:db8:0:1::99")
    enter_table(api, "0", 401, "2001:db8:0:2::1")
    enter_table(api, "0", 401, "::ffff:192.168.1.2")


def test_setting_the_clock_back_does_not_make_a_lockout_last(api, wait):
    add_user(api, "ann", "admin")
    for _ in range(10):
        sign_in(api, "ann", "a guess", 401)

    wait(days=-365)

    sign_in(api, "ann")
