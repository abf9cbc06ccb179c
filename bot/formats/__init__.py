"""Sheets and campaigns to and from text and files."""
