"""For the kill run only: rebuilds the table that most others refer to."""

import sqlalchemy as sa
from alembic import op

from fogdeck.store.schema import REVISION

revision, down_revision = "9001", REVISION


def upgrade():
    keep = {"sqlite_with_rowid": False}
    with op.batch_alter_table("step", recreate="always", table_kwargs=keep) as step:
        step.add_column(sa.Column("later", sa.Integer()))
