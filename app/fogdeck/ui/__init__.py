"""The window: Qt widgets that show a view and emit intents."""
