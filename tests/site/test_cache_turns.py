from concurrent.futures import ThreadPoolExecutor, wait

from interclub.site.cache import turns


def render(own):
    with own.rendering():
        return "page"


def test_a_rendering_lets_a_save_pass(monkeypatch):
    monkeypatch.setattr(turns, "HEAD_START", 60)
    monkeypatch.setattr(turns, "YIELD_TIMEOUT", 60)
    own = turns.Turns()
    with ThreadPoolExecutor() as pool:
        with own.passing():
            page = pool.submit(render, own)
            assert not wait([page], 0.05).done
        assert page.result(10) == "page"


def test_a_request_that_has_had_its_head_start_holds_up_no_rendering(monkeypatch):
    monkeypatch.setattr(turns, "HEAD_START", 0)
    monkeypatch.setattr(turns, "YIELD_TIMEOUT", 60)
    own = turns.Turns()
    with ThreadPoolExecutor() as pool, own.passing():
        assert pool.submit(render, own).result(10) == "page"
