"""What a rulebook can give an article for, besides its findings. A message cites one as `({art:transfers})`."""

_NAMES = """
    debts transfers appeals derbies calendar-changes national-duty central-rounds movements eligible-teams
    entry-limits vacancies one-team-per-club stepping-down placed-teams exclusion double-drop tie-breaks play-offs
    play-off-lineups venues games written-reserves arbiters arbiter-grades cup-places
    rating-first rating-gain rating-floor rating-performance rating-start rating-fide rating-pace
    rating-results rating-block
    event-prizes event-report
    schools-order schools-play-off youth-age youth-order youth-players youth-sanctions youth-semi-finals
    keizer-no-shows keizer-no-notice keizer-notice keizer-tolerance keizer-limits keizer-top-value keizer-rematches
    keizer-periods keizer-colours keizer-byes keizer-swiss-rounds keizer-win keizer-draw keizer-loss keizer-club-duty
    keizer-bye-pay keizer-absence-pay keizer-paid-absences keizer-force-majeure keizer-no-pay keizer-cup-games
    keizer-cup-opponents keizer-revaluation keizer-last-revaluation keizer-unpaid-absences keizer-members
    keizer-own-value
"""
TOPICS = frozenset(_NAMES.split())
