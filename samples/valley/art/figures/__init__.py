"""The valley's animated models."""
