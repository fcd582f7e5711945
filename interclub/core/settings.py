"""Settings: `config/defaults.toml`, then `interclub.toml` in the data folder, then INTERCLUB_* variables."""

import os
import tomllib
from collections.abc import Mapping
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from interclub.core import key_file, paths
from interclub.errors import UserError

PREFIX = "INTERCLUB_"
LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")
LeadHours = Annotated[float, Field(ge=0, le=24 * 60)]
Host = Annotated[str, Field(pattern=r"^\.?[a-z0-9-]+(\.[a-z0-9-]+)*$")]
#: A variable gives a list as words with commas between them.
_WORDS = BeforeValidator(lambda value: value.replace(",", " ").split() if isinstance(value, str) else value)


def _host_of(url: str) -> str:
    """As a browser sends it."""
    return (urlsplit(url).hostname or "").encode("idna").decode()


def _with_host(url: str) -> str:
    if url and not _host_of(url):
        raise ValueError("it names no host")
    return url


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    data: Path
    database_url: str = Field(repr=False)
    base_url: Annotated[str, Field(pattern=r"^(https?://\S+)?$"), AfterValidator(_with_host)]
    secret_key: str = Field(repr=False)
    proxies: Annotated[int, Field(ge=0)]
    page_cache_mb: Annotated[int, Field(ge=0)]
    trusted_hosts: Annotated[tuple[Host, ...], _WORDS]
    two_factor_roles: Annotated[tuple[Literal["admin", "rtn", "treasurer"], ...], _WORDS]
    writes_per_minute: Annotated[int, Field(ge=0)]
    mail_server: str
    mail_port: Annotated[int, Field(ge=1, le=65535)]
    mail_username: str
    mail_password: str = Field(repr=False)
    mail_use_tls: bool
    mail_use_ssl: bool
    mail_sender: str
    backup_folder: str
    backup_hour: Annotated[int, Field(ge=0, le=23)]
    backup_nights: Annotated[int, Field(ge=0)]
    backup_months: Annotated[int, Field(ge=0)]
    report_event: str
    report_place: str
    report_federation: str
    report_officer: str
    report_sender: str
    report_deputies: str
    report_club: Annotated[str, Field(coerce_numbers_to_str=True)]
    remind_date_hours: LeadHours
    remind_lineup_hours: LeadHours
    remind_forfeit_hours: LeadHours
    remind_score_hours: LeadHours
    remind_card_hours: LeadHours
    remind_signature_hours: LeadHours
    remind_confirmation_hours: LeadHours
    remind_plea_hours: LeadHours
    remind_lapse_hours: LeadHours

    @property
    def host(self) -> str:
        """Of `base_url`; empty without one."""
        return _host_of(self.base_url)

    @property
    def is_local(self) -> bool:
        """Whether `base_url` is empty, or leads to the visitor's own machine."""
        try:
            return self.host in ("", "localhost") or ip_address(self.host).is_loopback
        except ValueError:
            return False

    @property
    def backups(self) -> Path:
        return self.data / Path(self.backup_folder or "backups").expanduser()

    @property
    def database(self) -> str:
        scheme, _, rest = self.database_url.partition("://")
        if scheme in ("postgres", "postgresql"):
            return f"postgresql+psycopg://{rest}"
        return self.database_url or f"sqlite:///{self.data / 'interclub.sqlite'}"

    def make_data_folder(self) -> None:
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"The data folder {self.data} cannot be used: {error.strerror}.") from error

    @property
    def _key_file(self) -> Path:
        return self.data / "secret-key"

    def keep_secret(self, key: str) -> Path | None:
        """Keeps the database's key, for a start while the database is away. Gives where another key was moved to."""
        return key_file.replace(self._key_file, key)

    def secret(self) -> str:
        return self.secret_key or key_file.read_or_make(self._key_file)


def load_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    data = Path(environment.get(f"{PREFIX}DATA") or user_data_path("interclub", appauthor=False)).expanduser().resolve()
    values = _read(paths.CONFIG / "defaults.toml") | _read(data / "interclub.toml")
    for key in Settings.model_fields:
        if value := environment.get(PREFIX + key.upper()):
            values[key] = value
    try:
        return Settings.model_validate(values | {"data": data})
    except ValidationError as error:
        problems = "; ".join(f"{problem['loc'][0]}: {problem['msg']}" for problem in error.errors())
        raise UserError(f"A setting is invalid: {problems}") from error


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else {}
    except (OSError, ValueError, RecursionError) as error:
        raise UserError(f"{path} cannot be read: {error}") from error
