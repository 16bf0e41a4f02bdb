"""Generates the courtyard's models. From the sample's folder, run `python -m art`."""
