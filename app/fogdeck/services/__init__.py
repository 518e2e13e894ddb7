"""What the window and the command line share: the library, a session and its view."""
