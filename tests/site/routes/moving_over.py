from tests.site.routes.who import RTN

TABLE = [
    (RTN, "moving_over.index moving_over.overview moving_over.pull moving_over.schedule"),
    (RTN, "moving_over.take_over moving_over.preview"),
]


def arguments():
    return {"rehearsal": "2026-27"}
