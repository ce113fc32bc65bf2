"""How to play well: the chart, its reasons, exact odds and simulated rounds."""
