from tests.site.routes.who import ADMIN

TABLE = [(ADMIN, "privacy.index privacy.person privacy.export privacy.erase privacy.show_initials privacy.show_name")]


def arguments():
    return {"data_subject": "10121"}
