import gc
import weakref

from flask import render_template_string
from jinja2 import DictLoader, Environment

from interclub import memory
from interclub.web.rendering import TidyTemplate


class Data:
    name = "Aster 1"


def test_a_pages_data_is_freed_without_the_collector(app):
    data = Data()
    watched = weakref.ref(data)
    page = "{% macro name() %}{{ data.name }}{% endmacro %}{{ name() }}"
    with app.test_request_context(), memory.without_collections():
        assert render_template_string(page, data=data) == "Aster 1"
        del data
        assert watched() is None
    assert gc.isenabled()


def test_the_imported_templates_that_jinja_keeps_stay_whole():
    templates = {
        "inner": "{% set word = 'kept' %}{% macro tell() %}{{ word }}{% endmacro %}",
        "outer": "{% import 'inner' as inner with context %}{% macro tell() %}{{ inner.tell() }}{% endmacro %}",
        "page": "{% import 'outer' as outer %}{{ outer.tell() }} {{ number }}",
    }
    environment = Environment(loader=DictLoader(templates), autoescape=True)
    environment.template_class = TidyTemplate
    page = environment.get_template("page")
    assert [page.render(number=number) for number in (1, 2)] == ["kept 1", "kept 2"]
