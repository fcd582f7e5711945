"""The editions of FIDE's Dutch rules, each by its engine. Only the child process imports those."""

from dataclasses import replace

from interclub.events.engines import child
from interclub.events.engines.errors import EngineError, NoPairingError
from interclub.events.engines.gacrux_input import tournament
from interclub.rules.events.swiss.sheet import WHITE, Edition, Pairs, SwissSheet

#: Measured with benchmarks/swiss.py: every round of such a field stays well within the child's time.
MAX_PLAYERS = 300


def pair_sheet(sheet: SwissSheet, edition: Edition) -> Pairs:
    """The next round. Raises a kind of `EngineError`."""
    present = [number for number, card in sheet.cards.items() if card.present]
    if len(present) < 2:
        return [(number, 0) for number in present]
    sheet = replace(sheet, rounds=max(sheet.rounds, sheet.next_round))
    pairs = child.run({"2026": _by_gacrux, "2017": _by_py4swiss}[edition], sheet)
    if sorted(number for pair in pairs for number in pair if number) != present:
        raise EngineError
    return pairs


def _by_gacrux(sheet: SwissSheet) -> Pairs:
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch

    engine = pairing_dutch(tournament(sheet), sheet.next_round, {"experimental": [], "verbose": 0})
    try:
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        raise NoPairingError from None
    pairs = sorted((pair for bracket in brackets for pair in bracket["pairs"]), key=lambda pair: pair["board"])
    return [(pair["w"], pair["b"]) if pair["w"] else (pair["b"], 0) for pair in pairs]


def _by_py4swiss(sheet: SwissSheet) -> Pairs:
    """Its records are filled directly: its reader wants a file, and refuses an arbiter's result such as ½-0."""
    from py4swiss.engines.common import PairingError
    from py4swiss.engines.dutch import Engine
    from py4swiss.trf import ParsedTrf

    players = [
        {
            "code": "001",
            "starting_number": number,
            "rank": number,
            "points_times_ten": 5 * card.halves,
            "results": [
                {"id": opponent, "color": colour, "result": sign.strip() or "-"}
                for opponent, colour, sign in card.entries
            ],
        }
        for number, card in sheet.cards.items()
    ]
    options = {
        "number_of_rounds": sheet.rounds,
        "zeroed_ids": {number for number, card in sheet.cards.items() if not card.present},
        "configuration": {"first_round_color": sheet.first_colour == WHITE, "by_rank": True},
        "accelerations": {number: [5 * halves for halves in card.virtual] for number, card in sheet.cards.items()},
        "forbidden_pairs": set(sheet.apart),
    }
    try:
        pairs = Engine.generate_pairings(ParsedTrf.model_validate({"player_sections": players, "x_section": options}))
    except PairingError:
        raise NoPairingError from None
    return [(pair.white, pair.black) for pair in pairs]
