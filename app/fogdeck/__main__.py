import sys

from fogdeck.main import main

sys.exit(main())
