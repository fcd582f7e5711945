"""The press list."""

from sqlalchemy.orm import Mapped, mapped_column

from interclub.core.database import Base


class PressContact(Base):
    __tablename__ = "press_contact"

    id: Mapped[int] = mapped_column(primary_key=True)
    email: Mapped[str] = mapped_column(unique=True)
    language: Mapped[str]
