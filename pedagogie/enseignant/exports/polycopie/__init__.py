"""Le cours sur papier."""
