"""Les questions, et le correcteur qui nomme les erreurs."""
