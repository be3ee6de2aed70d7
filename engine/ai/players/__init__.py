"""Each computer player's way of choosing a move, and the moves that they share."""
