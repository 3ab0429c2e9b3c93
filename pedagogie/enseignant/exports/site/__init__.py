"""Le cours en pages statiques."""
