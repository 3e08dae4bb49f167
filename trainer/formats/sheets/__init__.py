"""Reads xlsx and ods files in one pass, which counts whatever it unpacks or repeats before it keeps it."""
