"""Gathers the rated answers, each with its votes and the chat that led to it, for the formats that train or test."""
