"""Times the federation's routes on the latest season in INTERCLUB_DATA: python benchmarks/federation_api.py."""

from statistics import median
from time import process_time

from flask.testing import FlaskClient

from interclub.core.settings import load_settings
from interclub.factory import create_app

ADDRESSES = ("icseries", "icseries?round=1", "icstandings", "icresults/1", "icclub")
RUNS = 5


def milliseconds(client: FlaskClient, address: str) -> float:
    start = process_time()
    response = client.get(f"/api/v1/interclubs/anon/{address}")
    if response.status_code != 200:
        raise SystemExit(response.text)
    return 1000 * (process_time() - start)


def main() -> None:
    client = create_app(load_settings().model_copy(update={"page_cache_mb": 0})).test_client()
    for address in ADDRESSES:
        print(f"{address:20}{median(milliseconds(client, address) for _ in range(RUNS)):6.0f} ms of CPU")


if __name__ == "__main__":
    main()
