from concurrent.futures import ThreadPoolExecutor

from service.storage.form_secret import form_secret


def test_processes_that_start_together_agree_on_the_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(form_secret, [tmp_path] * 8))) == 1
    assert [path.name for path in (tmp_path / "keys").iterdir()] == ["forms.secret"]


def test_a_secret_that_cannot_be_stored_does_not_stop_the_server(tmp_path):
    (tmp_path / "keys").touch()
    assert form_secret(tmp_path)
