"""Why an engine gave no answer. Each `text` is a message of the catalogues."""

from typing import ClassVar

from interclub.errors import UserError, translatable


class EngineError(UserError):
    text: ClassVar[str] = translatable("The pairing engine failed on this round.")

    def __str__(self) -> str:
        return self.text


class NoPairingError(EngineError):
    text = translatable("No pairing of this round keeps to the rules on rematches, colours and byes.")


class OutOfTimeError(EngineError):
    text = translatable("The pairing engine found no pairing in the time that it has.")


class OutOfMemoryError(EngineError):
    text = translatable("The pairing engine ran out of memory.")


class BusyError(EngineError):
    text = translatable("Other rounds are being paired right now. Try again in a minute.")
