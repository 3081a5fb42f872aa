"""Writes the files of `thumbtally export`.

Each format is one module in `formats`, with one line in `formats/registry.py`. A format either writes the records as
they are, from `records.py`, or makes rows to train or test on from the rated answers, which `training_sets` gathers.
"""
