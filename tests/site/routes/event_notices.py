from tests.site.routes.who import ANYONE, OWN_ORGANISER, RTN

TABLE = [
    (ANYONE, "events.notice events.notice_pdf events.prizes events.prizes_pdf"),
    (OWN_ORGANISER, "organise.notice organise.report organise.ladder_holidays"),
    (OWN_ORGANISER, "organise.prizes organise.ranking_prizes organise.remove_prizes"),
    (OWN_ORGANISER, "organise.prize_list organise.pass_over"),
    ({"rtn", "organiser"}, "organise.championship"),
    (RTN, "organise.reports organise.waive_report"),
]


def arguments():
    return {"prize_ranking": "overall"}
