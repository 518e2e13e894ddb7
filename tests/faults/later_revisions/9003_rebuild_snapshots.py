"""For the kill run only: rebuilds the largest table."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "9003", "9002"


def upgrade():
    with op.batch_alter_table("snapshot", recreate="always") as snapshot:
        snapshot.add_column(sa.Column("later", sa.Integer()))
