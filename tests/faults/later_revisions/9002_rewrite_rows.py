"""For the kill run only: changes every step, in a way that shows if it is done twice."""

from alembic import op

revision, down_revision = "9002", "9001"


def upgrade():
    op.execute("UPDATE step SET later = coalesce(later, 0) + 1")
