"""Wounds, healing, rest and conditions."""
