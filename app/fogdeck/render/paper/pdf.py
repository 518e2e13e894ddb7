"""The report as a PDF, on A4, or on Letter where that is the custom."""

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from fogdeck.render.headless import start_qt
from fogdeck.render.paper.layout import SMALL, WIDTH, typeset
from fogdeck.render.paper.strips import draw_at, joined, paginated, text
from fogdeck.render.passages import printable
from fogdeck.render.report import Report
from fogdeck.services.progress import Progress, part, tracked, unwatched

_MARGIN = 72
_DOTS_AN_INCH = 96
_LETTER_LANDS = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


def pdf(report: Report, progress: Progress = unwatched) -> bytes:
    start_qt()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    letter = QLocale().territory() in _LETTER_LANDS
    writer.setPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF())
    writer.setResolution(_DOTS_AN_INCH)
    writer.setTitle(printable(report.title))
    writer.setCreator("Fogdeck")
    left, bottom = (writer.width() - WIDTH) / 2, writer.height() - _MARGIN
    pages = paginated(typeset(report, part(progress, 0, 0.4)), bottom - _MARGIN)
    with QPainter(writer) as painter:
        for number, page in enumerate(tracked(pages, part(progress, 0.4, 1)), 1):
            if number > 1:
                writer.newPage()
            draw_at(painter, joined(page), left, _MARGIN)
            footer = text(f"Page {number} of {len(pages)} · {report.title}", SMALL, WIDTH)
            draw_at(painter, footer[0], left, bottom + _MARGIN / 4)
    return bytes(buffer.data().data())
