from tests.site.routes.who import ADMIN, ANYONE, LOGGED_IN

TABLE = [
    (ANYONE, "two_factor.code login_link.enter"),
    (LOGGED_IN, "two_factor.set_up two_factor.switch_off"),
    (ADMIN, "users.reset_two_factor"),
]


def arguments():
    return {}
