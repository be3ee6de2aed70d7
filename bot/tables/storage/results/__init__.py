"""What finished games add up to: totals, ratings, and reading them."""
