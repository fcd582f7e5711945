TABLE = []


def arguments():
    return {}
