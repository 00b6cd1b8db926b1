"""Trains the pointer-generator network that `reviewfix --local-model` runs."""
