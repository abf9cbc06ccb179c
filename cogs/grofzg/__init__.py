"""What only Grofzg has."""
