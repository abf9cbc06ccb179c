"""The gettext catalog."""
