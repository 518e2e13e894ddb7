from fogdeck.services import crashlog
from fogdeck.services.crashlog import record_crash, report_crash


def raised(text):
    try:
        raise RuntimeError(text)
    except RuntimeError as error:
        return error


def test_each_crash_adds_its_traceback(fogdeck_home):
    record_crash(raised("first"))
    path = record_crash(raised("second \udcff"))
    assert path == fogdeck_home / "crash.log"
    log = path.read_text(encoding="utf-8")
    assert log.count("in raised") == 2
    assert log.index("RuntimeError: first") < log.index("RuntimeError: second")


def test_a_full_log_is_set_aside(fogdeck_home, monkeypatch):
    monkeypatch.setattr(crashlog, "LARGEST_LOG", 10)
    record_crash(raised("first"))
    assert "RuntimeError: first" not in record_crash(raised("second")).read_text()
    assert "RuntimeError: first" in (fogdeck_home / "crash.old.log").read_text()


def test_a_crash_is_still_told_when_it_cannot_be_logged(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FOGDECK_HOME", str(tmp_path / "file" / "home"))
    assert record_crash(raised("lost")) is None
    told = report_crash(raised("two\nlines"))
    assert "RuntimeError: two lines" in told
    assert "crash.log" not in told
