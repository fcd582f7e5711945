import pytest
from flask import Flask

from interclub.core.providers import Provider


def test_a_provider_answers_only_in_an_application_that_registered_it():
    double, registered = Provider("double"), Flask("registered")
    double.register(registered, lambda number: 2 * number)
    with registered.app_context():
        assert double(3) == 6
    with Flask("other").app_context(), pytest.raises(KeyError, match="double"):
        double(3)
