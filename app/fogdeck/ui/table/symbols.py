"""Map symbols for units, in the NATO manner."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

# Each mark is drawn in a frame of 90 by 60.
_FRAME = QRectF(0, 0, 90, 60)
_MARKS = {
    "infantry": ("cross",),
    "armour": ("track",),
    "mechanised": ("cross", "track"),
    "motorised": ("cross", "upright"),
    "artillery": ("ball",),
    "aircraft": ("propeller",),
    "civilians": ("figure",),
}


def draw_symbol(painter: QPainter, area: QRectF, symbol: str, ink: QColor, fill: QColor) -> None:
    """Fills `area` with the symbol. One that is not known is an empty frame."""
    pen = QPen(ink, 2.2)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    painter.save()
    painter.translate(area.topLeft())
    painter.setTransform(QTransform.fromScale(area.width() / 90, area.height() / 60), True)
    painter.setPen(pen)
    painter.setBrush(fill)
    painter.drawRect(_FRAME)
    for mark in _MARKS.get(symbol, ()):
        painter.setBrush(ink if mark in ("ball", "propeller") else Qt.BrushStyle.NoBrush)
        _draw_mark(painter, mark)
    painter.restore()


def _draw_mark(painter: QPainter, mark: str) -> None:
    match mark:
        case "cross":
            painter.drawLines([QLineF(0, 0, 90, 60), QLineF(0, 60, 90, 0)])
        case "upright":
            painter.drawLine(QLineF(45, 0, 45, 60))
        case "track":
            painter.drawRoundedRect(QRectF(16, 16, 58, 28), 14, 14)
        case "ball":
            painter.drawEllipse(QPointF(45, 30), 9, 9)
        case "propeller":
            blades = QPainterPath(QPointF(45, 30))
            blades.cubicTo(5, 2, 5, 58, 45, 30)
            blades.cubicTo(85, 2, 85, 58, 45, 30)
            painter.drawPath(blades)
        case "figure":
            painter.drawEllipse(QPointF(45, 16), 7, 7)
            body = ((45, 23, 45, 40), (32, 30, 58, 30), (45, 40, 36, 54), (45, 40, 54, 54))
            painter.drawLines([QLineF(*line) for line in body])
