"""Access, erasure, deletion and retention. All of them work from the feedback table alone.

personal_data.py         what a person's data is, for access and erasure alike
access.py                gives a person a copy of their data
removals.py              takes the request to delete a conversation or erase a person, and stores a job
sweeper.py               carries out one step of any job
removal_step.py          one step of a deletion or an erasure
conversation_erasure.py  the part of that step which erases a person from a conversation that stays
retention.py             a tenant's retention periods, and when a pass starts
expiry_rules.py          which text has expired
markers.py               which markers a write needs, so that a pass finds its text later
retention_pass.py        one step of a pass, which removes expired text
retention_preview.py     one step of a preview, which only counts it
"""
