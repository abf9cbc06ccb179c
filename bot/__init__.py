"""Fudgebot: a Discord referee for Fudge, Grofzg and Fudge In Nomine."""
