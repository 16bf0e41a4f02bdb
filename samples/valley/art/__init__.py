"""Generates the valley's landscape. From the sample's folder, run `python -m art`, with Pillow."""
