"""Lets go of a page's data as soon as the page is rendered."""

from typing import Any

from jinja2 import Template
from jinja2.runtime import Context

#: Passed on with a page's other variables, so it does not reach the imported templates that Jinja keeps.
CONTEXTS = "contexts of this page"


class TidyTemplate(Template):
    """A macro and its context refer to each other, and would hold a whole season until the next full collection."""

    def render(self, *args: Any, **kwargs: Any) -> str:
        contexts: list[Context] = []
        try:
            return super().render(dict(*args, **kwargs) | {CONTEXTS: contexts})
        finally:
            while contexts:
                contexts.pop().vars.clear()

    def new_context(self, *args: Any, **kwargs: Any) -> Context:
        context = super().new_context(*args, **kwargs)
        context.parent.get(CONTEXTS, []).append(context)
        return context
