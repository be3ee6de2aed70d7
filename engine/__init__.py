"""The rules of Ticket to Ride: pure, with no clock and no input but board data."""
