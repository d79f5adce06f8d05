"""Running a night, from the door and the seating to its close."""
