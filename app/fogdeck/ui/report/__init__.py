"""The statistics of a game and its battle report, as pages for the review screen."""
