"""The commands of Fudge In Nomine."""
