"""Each whole picture, with the legend and captions that they share."""
