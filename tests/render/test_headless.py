"""PDFs and screenshots from the command line must find the system's fonts."""

from unittest.mock import Mock

import pytest

from fogdeck.render import headless


@pytest.mark.parametrize(("system", "offscreen"), [("linux", 1), ("win32", 0), ("darwin", 0)])
def test_only_linux_draws_on_the_offscreen_platform(monkeypatch, system, offscreen):
    application = Mock(instance=lambda: None)
    monkeypatch.setattr(headless, "QApplication", application)
    monkeypatch.setattr(headless, "sys", Mock(platform=system))

    headless.start_qt()

    assert application.call_args.args[0].count("offscreen") == offscreen
