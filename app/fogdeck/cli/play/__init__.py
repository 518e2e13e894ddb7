"""`fogdeck play`: lines of words in, intents to the session, sentences or JSON out."""
