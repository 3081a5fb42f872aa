"""Notes the time of each erasure of formats 1 and 2, so that an import skips that person's older rows.

An erasure that finished in format 1 kept no digest of its person, so nothing can be noted for it.
"""

from functools import partial

from thumbtally.model.stored import Job
from thumbtally.storage.feedback.tenant import TenantData
from thumbtally.storage.table import key_of
from thumbtally_cli.migrations.context import Context


def run(context: Context) -> None:
    feedback = context.feedback
    tenants = set()
    for item in context.items_of_kind("job"):
        job: Job = feedback.table.decode(item)
        # Receipts and these notes both came with format 3, so an erasure with a receipt has its note.
        if job.person is not None and not job.has_receipt:
            tenant = key_of(item).tenant
            feedback.transact(tenant, partial(_note, job.person, job.requested))
            tenants.add(tenant)
    for tenant in sorted(tenants):
        feedback.transact(tenant, lambda data: data.removals.invalidate_running_imports())


def _note(person: str, requested: int, data: TenantData) -> None:
    data.removals.note_erasure(person, requested)
