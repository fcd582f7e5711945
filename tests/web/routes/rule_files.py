from interclub.services.actor import SYSTEM
from interclub.services.rule_files.changing import save
from interclub.store.rule_files import Kind
from tests.web.routes.who import ADMIN, RTN

TABLE = [(RTN | ADMIN, "rule_files.index rule_files.download rule_files.replace rule_files.remove")]


def arguments():
    save(SYSTEM, Kind.PRESET, "summer", 'system = "swiss"\nrounds = 5')
    return {"file_kind": "preset", "file_name": "summer"}
