"""What waits for an answer, and reminders, deadlines and absences."""
