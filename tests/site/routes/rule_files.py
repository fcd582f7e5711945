from interclub.core.actor import SYSTEM
from interclub.core.rule_files import RuleFileKind
from interclub.site.rule_files.operations import save
from tests.site.routes.who import ADMIN, RTN

TABLE = [
    (RTN | ADMIN, "rule_files.index rule_files.download rule_files.replace rule_files.remove rule_files.use_rating")
]


def arguments():
    save(SYSTEM, RuleFileKind.PRESET, "summer", 'system = "swiss"\nrounds = 5')
    return {"file_kind": "preset", "file_name": "summer"}
