import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from interclub.core import paths
from interclub.core.settings import Settings, load_settings
from interclub.errors import UserError


@pytest.fixture
def load(tmp_path):
    return lambda **values: load_settings(
        {f"INTERCLUB_{key.upper()}": str(value) for key, value in ({"data": tmp_path} | values).items()}
    )


def test_a_variable_wins_over_the_file_and_the_file_over_the_defaults(load, tmp_path):
    assert load().mail_port == 25
    (tmp_path / "interclub.toml").write_text("mail_port = 587", encoding="utf-8-sig")
    assert load().mail_port == load(mail_port="").mail_port == 587
    assert load(mail_port=465).mail_port == 465


def test_a_variable_can_turn_a_switch_off(load, tmp_path):
    (tmp_path / "interclub.toml").write_text("mail_use_tls = true")
    assert load(mail_use_tls="false").mail_use_tls is False


def test_the_default_data_folder_is_the_users_own(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert load_settings({}).data.is_relative_to(tmp_path.resolve())


@pytest.mark.parametrize(
    ("key", "value"), [("mail_port", "smtp"), ("mail_port", 0), ("proxies", -1), ("base_url", "league.example.org")]
)
def test_a_faulty_value_is_refused_by_name(load, key, value):
    with pytest.raises(UserError, match=key):
        load(**{key: value})


@pytest.mark.parametrize(("text", "cause"), [("mail_sever = 'x'", "mail_sever"), ("mail_port =", "interclub.toml")])
def test_a_faulty_file_is_refused_with_the_cause(load, tmp_path, text, cause):
    (tmp_path / "interclub.toml").write_text(text)
    with pytest.raises(UserError, match=cause):
        load()


def test_a_data_folder_that_is_a_file_is_refused(load, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="cannot be used"):
        load(data=tmp_path / "file").make_data_folder()


def test_the_database_is_a_file_in_the_data_folder_unless_a_url_is_given(load, tmp_path):
    assert load().database == f"sqlite:///{tmp_path.resolve()}/interclub.sqlite"
    for scheme in ("postgres", "postgresql", "postgresql+psycopg"):
        assert load(database_url=f"{scheme}://localhost/league").database == "postgresql+psycopg://localhost/league"


def test_workers_that_start_together_agree_on_one_private_secret_key(load, tmp_path):
    with ThreadPoolExecutor(8) as workers:
        (key,) = set(workers.map(Settings.secret, [load()] * 8))
    (file,) = tmp_path.iterdir()
    assert len(key) == 64
    assert load().secret() == key
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_secret_key_that_is_set_is_used_and_not_stored(load, tmp_path):
    assert load(secret_key="chosen").secret() == "chosen"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("spoil", [lambda path: path.touch(), lambda path: path.mkdir()], ids=["empty", "unreadable"])
def test_a_spoilt_secret_key_is_refused(load, tmp_path, spoil):
    spoil(tmp_path / "secret-key")
    with pytest.raises(UserError, match="secret-key"):
        load().secret()


def test_secrets_stay_out_of_logs(load):
    assert "hush" not in repr(load(secret_key="hush", mail_password="hush", database_url="postgres://a:hush@localhost"))


def test_the_manual_lists_every_setting():
    manual = "".join(page.read_text(encoding="utf-8") for page in (paths.CONFIG.parent / "docs").rglob("*.md"))
    assert [key for key in Settings.model_fields if key != "data" and f"`{key}`" not in manual] == []


@pytest.mark.parametrize("hours", [-1, "nan", "soon", 10**9])
def test_a_reminders_lead_is_a_sensible_number_of_hours(load, hours):
    assert load(remind_score_hours=0.5).remind_score_hours == 0.5
    with pytest.raises(UserError, match="remind_score_hours"):
        load(remind_score_hours=hours)
