"""Generates the courtyard's models and sounds. From the sample's folder, run `python -m art`."""
