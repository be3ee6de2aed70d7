"""What a position is worth: tickets, stations and bonuses."""
