"""Reading the other players from what everyone has seen them do."""
