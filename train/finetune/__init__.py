"""Tunes a language model on a reviewfix data set, and prepares it for serving."""
