"""What `measure_start` times: an empty Qt window, or Fogdeck by its real entry point."""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

INPUTS = 50  # played before memory is read


def on_first_paint(widget_class, then):
    """Calls `then` once the first widget of that class is on the screen."""
    paint = widget_class.paintEvent
    waiting = [then]

    def paint_event(widget, event):
        paint(widget, event)
        if waiting:
            QTimer.singleShot(0, partial(waiting.pop(), widget))

    widget_class.paintEvent = paint_event


def finish():
    status = Path("/proc/self/status")
    if status.exists():  # Linux alone gives it without a further library
        peak = next(line for line in status.read_text().splitlines() if line.startswith("VmHWM"))
        print("memory", int(peak.split()[1]) * 1024 / 1e6)
    QApplication.exit()


def empty():
    class Empty(QMainWindow):
        pass

    def painted(window):
        print("painted", flush=True)
        finish()

    on_first_paint(Empty, painted)
    app = QApplication([])
    window = Empty()
    window.resize(1366, 768)
    window.show()
    return app.exec()


def fogdeck():
    from fogdeck.main import main
    from fogdeck.ui.window import USUAL_SIZE, Window

    show, begin = Window.show, Window.begin

    def show_at_the_usual_size(window):
        window.resize(USUAL_SIZE)
        show(window)

    def timed_begin(window, file):
        print("painted", flush=True)
        begin(window, file)
        on_first_paint(Window, play)

    def play(window):
        print("playable", flush=True)
        game = window.screens["play"].game
        for _ in range(INPUTS):
            game.table.next_button.click()
            QApplication.processEvents()
        finish()

    Window.show, Window.begin = show_at_the_usual_size, timed_begin
    return main([])


if __name__ == "__main__":
    sys.exit({"empty": empty, "fogdeck": fogdeck}[sys.argv[1]]())
